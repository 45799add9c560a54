package dev.windrow.runtime.memory;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatIndexOutOfBoundsException;

import java.lang.foreign.Arena;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemoryLayout.PathElement;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ArrayTest {
    private final Allocator memory = Allocator.persistent();

    @AfterEach
    void close() {
        memory.close();
    }

    @Test
    void everyTypeStartsZeroedAndHoldsItsExtremes() {
        ByteArray bytes = ByteArray.allocate(memory, 3);
        ShortArray shorts = ShortArray.allocate(memory, 3);
        IntArray ints = IntArray.allocate(memory, 3);
        LongArray longs = LongArray.allocate(memory, 3);
        FloatArray floats = FloatArray.allocate(memory, 3);
        DoubleArray doubles = DoubleArray.allocate(memory, 3);
        bytes.set(1, Byte.MIN_VALUE);
        shorts.set(1, Short.MIN_VALUE);
        ints.set(1, Integer.MIN_VALUE);
        longs.set(1, Long.MIN_VALUE);
        floats.set(1, Float.MAX_VALUE);
        doubles.set(1, Double.MAX_VALUE);
        assertThat(bytes.toArray()).containsExactly(0, Byte.MIN_VALUE, 0);
        assertThat(shorts.toArray()).containsExactly(new short[] {0, Short.MIN_VALUE, 0});
        assertThat(ints.toArray()).containsExactly(0, Integer.MIN_VALUE, 0);
        assertThat(longs.toArray()).containsExactly(0, Long.MIN_VALUE, 0);
        assertThat(floats.toArray()).containsExactly(0, Float.MAX_VALUE, 0);
        assertThat(doubles.toArray()).containsExactly(0, Double.MAX_VALUE, 0);
        assertThat(memory.liveBytes()).isEqualTo(3 * (1 + 2 + 4 + 8 + 4 + 8));
    }

    @Test
    void boundsHoldForElementsSlicesAndCopies() {
        IntArray array = IntArray.copyOf(memory, 0, 1, 2, 3, 4, 5);
        IntArray middle = array.slice(1, 5).slice(1, 3);
        middle.set(0, 20);
        middle.close();
        assertThat(array.toArray()).containsExactly(0, 1, 20, 3, 4, 5);
        for (int index : new int[] {-1, 2, Integer.MAX_VALUE, Integer.MIN_VALUE}) {
            assertThatIndexOutOfBoundsException().isThrownBy(() -> middle.get(index));
            assertThatIndexOutOfBoundsException().isThrownBy(() -> middle.set(index, 1));
            assertThatIndexOutOfBoundsException().isThrownBy(() -> middle.copyTo(index, new int[9], 0, 1));
            assertThatIndexOutOfBoundsException().isThrownBy(() -> middle.copyFrom(new int[9], 0, 1, index));
            assertThatIndexOutOfBoundsException().isThrownBy(() -> middle.slice(index, 1));
        }
        assertThatIndexOutOfBoundsException().isThrownBy(() -> array.copyTo(0, new int[2], 0, 3));
        assertThatIndexOutOfBoundsException().isThrownBy(() -> array.slice(Integer.MAX_VALUE, Integer.MIN_VALUE));
        assertThatIllegalArgumentException().isThrownBy(() -> IntArray.allocate(memory, -1));
        middle.clear();
        assertThat(array.toArray()).containsExactly(0, 1, 0, 0, 4, 5);
    }

    @Test
    void viewsShowTheDocumentedLayoutAndDieWithTheArray() {
        Float3Array points = Float3Array.copyOf(memory, 1, 2, 3, 4, 5, 6);
        MemorySegment segment = points.segment();
        MemorySegment second = points.readView(1, 2);
        ByteBuffer buffer = points.asByteBuffer();
        assertThat(segment.toArray(JAVA_FLOAT)).containsExactly(1, 2, 3, 4, 5, 6);
        assertThat(second.toArray(JAVA_FLOAT)).containsExactly(points.x(1), points.y(1), points.z(1));
        assertThat(buffer.isDirect()).isTrue();
        assertThat(buffer.order()).isEqualTo(ByteOrder.nativeOrder());
        assertThat(buffer.getFloat()).isEqualTo(1);
        assertThat(points.asByteBuffer())
                .isSameAs(buffer)
                .extracting(ByteBuffer::remaining)
                .isEqualTo(24);
        assertThat(points.segment()).isSameAs(segment);

        points.close();
        points.close();
        assertThatIllegalStateException().isThrownBy(() -> segment.get(JAVA_FLOAT, 0));
        assertThatIllegalStateException().isThrownBy(() -> second.get(JAVA_FLOAT, 0));
        assertThatIllegalStateException().isThrownBy(() -> buffer.getFloat(0));
        assertThatIllegalStateException().isThrownBy(points::segment);
        assertThatIllegalStateException().isThrownBy(() -> points.x(0)).withMessageContaining("closed");
    }

    @Test
    void structsHaveTypedFields() {
        var layout = MemoryLayout.structLayout(
                JAVA_BYTE.withName("team"),
                MemoryLayout.paddingLayout(3),
                MemoryLayout.sequenceLayout(2, JAVA_FLOAT).withName("speed"));
        StructArray units = StructArray.allocate(memory, layout, 4);
        ByteField.of(units, "team").set(3, (byte) 9);
        FloatField speedY =
                FloatField.of(units.slice(2, 4), PathElement.groupElement("speed"), PathElement.sequenceElement(1));
        speedY.set(1, 2.5f);
        assertThat(units.segment().get(JAVA_BYTE, 36)).isEqualTo((byte) 9);
        assertThat(units.segment().get(JAVA_FLOAT, 44)).isEqualTo(2.5f);
        assertThat(ByteField.of(StructArray.wrap(units.segment(), layout), "team")
                        .get(3))
                .isEqualTo((byte) 9);
        assertThatIndexOutOfBoundsException().isThrownBy(() -> speedY.get(2));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> LongField.of(units, "team"))
                .withMessageContaining("not a long");
        assertThatIllegalArgumentException().isThrownBy(() -> IntField.of(units, "health"));
    }

    @Test
    void wrappedMemoryStaysTheCallers() {
        var heap = new float[] {1, 2, 3, 4, 5, 6};
        try (Float3Array wrapped = Float3Array.wrap(MemorySegment.ofArray(heap))) {
            wrapped.slice(1, 2).set(0, wrapped.z(0), wrapped.y(0), wrapped.x(0));
        }
        assertThat(heap).containsExactly(1, 2, 3, 3, 2, 1);
        IntArray orphan;
        try (Arena arena = Arena.ofConfined()) {
            orphan = IntArray.wrap(arena.allocate(JAVA_INT, 2));
            assertThatIllegalArgumentException().isThrownBy(() -> IntArray.wrap(arena.allocate(6)));
        }
        assertThatIllegalStateException().isThrownBy(() -> orphan.get(0));
    }

    @Test
    void arraysMayBeLargerThan2GiB() {
        int length = 600_000_000;
        LongArray large = LongArray.allocate(memory, length);
        large.set(length - 1, 42);
        assertThat(large.slice(length - 2, length).toArray()).containsExactly(0, 42);
        assertThat(large.segment().byteSize()).isEqualTo(8L * length);
        assertThatIllegalStateException().isThrownBy(large::asByteBuffer).withMessageContaining("slice");
    }
}
