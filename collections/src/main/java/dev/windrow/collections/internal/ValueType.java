package dev.windrow.collections.internal;

import dev.windrow.collections.list.DoubleValue;
import dev.windrow.collections.list.FloatValue;
import dev.windrow.collections.list.IntValue;
import dev.windrow.collections.list.LongValue;
import dev.windrow.collections.list.Value;
import dev.windrow.runtime.internal.Raw;
import dev.windrow.runtime.memory.DoubleSequence;
import dev.windrow.runtime.memory.Float3Sequence;
import dev.windrow.runtime.memory.FloatSequence;
import dev.windrow.runtime.memory.IntSequence;
import dev.windrow.runtime.memory.LongSequence;
import dev.windrow.runtime.memory.Sequence;
import java.lang.foreign.MemorySegment;
import java.util.function.LongSupplier;

/** The number types of keys and values. Untyped cores carry all of them as the bits in a long. */
public enum ValueType {
    INT(Integer.BYTES),
    LONG(Long.BYTES),
    FLOAT(Float.BYTES),
    DOUBLE(Double.BYTES);

    public final int bytes;

    ValueType(int bytes) {
        this.bytes = bytes;
    }

    /** Returns the type of an array's or list's numbers. A 3D vector is three floats. */
    public static ValueType of(Sequence numbers) {
        return numbers instanceof Float3Sequence ? FLOAT : ofKeys(numbers);
    }

    public static ValueType ofKeys(Sequence numbers) {
        return switch (numbers) {
            case IntSequence _ -> INT;
            case LongSequence _ -> LONG;
            case FloatSequence _ -> FLOAT;
            case DoubleSequence _ -> DOUBLE;
            default -> throw new IllegalArgumentException(numbers + " does not hold ints, longs, floats or doubles");
        };
    }

    public long load(long address) {
        return bytes == Long.BYTES ? Raw.getLong(address) : Raw.getInt(address);
    }

    public long load(MemorySegment memory, long offset) {
        return bytes == Long.BYTES ? memory.get(Raw.LONG, offset) : memory.get(Raw.INT, offset);
    }

    public void store(long address, long bits) {
        if (bytes == Long.BYTES) {
            Raw.putLong(address, bits);
        } else {
            Raw.putInt(address, (int) bits);
        }
    }

    public void store(MemorySegment memory, long offset, long bits) {
        if (bytes == Long.BYTES) {
            memory.set(Raw.LONG, offset, bits);
        } else {
            memory.set(Raw.INT, offset, (int) bits);
        }
    }

    public long add(long a, long b) {
        if (this == FLOAT) {
            return Float.floatToRawIntBits(Float.intBitsToFloat((int) a) + Float.intBitsToFloat((int) b));
        }
        return this == DOUBLE
                ? Double.doubleToRawLongBits(Double.longBitsToDouble(a) + Double.longBitsToDouble(b))
                : a + b;
    }

    public Value constant(Number value) {
        return switch (this) {
            case INT -> IntValue.of(value.intValue());
            case LONG -> LongValue.of(value.longValue());
            case FLOAT -> FloatValue.of(value.floatValue());
            case DOUBLE -> DoubleValue.of(value.doubleValue());
        };
    }

    public LongSupplier bitsOf(Value value) {
        return switch (value) {
            case IntValue number when this == INT -> number::get;
            case LongValue number when this == LONG -> number::get;
            case FloatValue number when this == FLOAT -> () -> Float.floatToRawIntBits(number.get());
            case DoubleValue number when this == DOUBLE -> () -> Double.doubleToRawLongBits(number.get());
            default -> throw new IllegalArgumentException(value + " is not of the type " + this);
        };
    }
}
