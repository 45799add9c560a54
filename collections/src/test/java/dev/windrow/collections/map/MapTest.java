package dev.windrow.collections.map;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_SHORT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatIndexOutOfBoundsException;
import static org.assertj.core.api.Assertions.entry;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.windrow.runtime.memory.Allocator;
import dev.windrow.runtime.memory.LongArray;
import dev.windrow.runtime.memory.StructArray;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MapTest {
    private final Allocator memory = Allocator.persistent();

    @AfterEach
    void close() {
        memory.close();
    }

    private static Map<Long, Long> contents(LongLongMap map) {
        var entries = new HashMap<Long, Long>();
        map.forEach((key, value) -> assertThat(entries.put(key, value)).isNull());
        return entries;
    }

    @ParameterizedTest
    @ValueSource(ints = {-5, 1, 2, 3, 7, 8, 100, 5000})
    void behavesAsAHashMapWithABound(int capacity) {
        LongLongMap map = LongLongMap.allocate(memory, capacity);
        int bound = Math.max(capacity, 1);
        var model = new HashMap<Long, Long>();
        var random = new Random(capacity);
        for (int step = 0; step < 60_000; step++) {
            long key = Long.reverse(random.nextLong(2L * bound + 2)) >> (step < 30_000 ? 0 : 32);
            long value = random.nextLong() >> random.nextInt(64);
            boolean fits = model.containsKey(key) || model.size() < bound;
            switch (random.nextInt(7)) {
                case 0, 1 -> assertEquals(fits && (model.put(key, value) != null || fits), map.upsert(key, value));
                case 2 -> assertEquals(fits && model.merge(key, value, Long::sum) != null, map.addTo(key, value));
                case 3 -> assertEquals(fits && model.putIfAbsent(key, value) == null, map.putIfAbsent(key, value));
                case 4, 5 -> assertEquals(model.remove(key) != null, map.remove(key));
                default -> assertEquals(model.containsKey(key), map.containsKey(key));
            }
            assertEquals(model.getOrDefault(key, 42L), map.getOrDefault(key, 42));
            assertEquals(model.size(), map.size());
            if (step % 20_000 == 19_999) {
                assertThat(contents(map)).isEqualTo(model);
                map.clear();
                model.clear();
            }
        }
        assertThat(map.capacity()).isEqualTo(bound);
    }

    @Test
    void aWalkSkipsTheEntriesThatWereRemovedOnTheWay() {
        IntIntMap map = IntIntMap.allocate(memory, 8);
        IntStream.range(0, 8).forEach(key -> map.upsert(key + 1, key));
        var seen = new ArrayList<Integer>();
        map.forEach((key, _) -> {
            seen.add(key);
            map.clear();
        });
        assertThat(seen).hasSize(1);
    }

    @Test
    void narrowKeysAndOtherValuesWorkAlike() {
        IntIntMap ints = IntIntMap.allocate(memory, 600);
        IntDoubleMap doubles = IntDoubleMap.allocate(memory, 600);
        LongFloatMap floats = LongFloatMap.allocate(memory, 600);
        IntSet set = IntSet.allocate(memory, 600);
        var model = new HashMap<Integer, Integer>();
        var random = new Random(1);
        for (int step = 0; step < 30_000; step++) {
            int key = Integer.reverse(random.nextInt(600)) >> (step % 2 * 22);
            if (random.nextInt(3) == 0 || model.size() == 600) {
                boolean present = model.remove(key) != null;
                assertThat(List.of(ints.remove(key), doubles.remove(key), floats.remove(key), set.remove(key)))
                        .containsOnly(present);
            } else {
                assertEquals(model.merge(key, -3, Integer::sum) == -3, set.add(key));
                assertThat(ints.addTo(key, -3) && doubles.addTo(key, -3) && floats.addTo(key, -3))
                        .isTrue();
            }
        }
        model.forEach(
                (key, sum) -> assertThat(List.of((double) ints.get(key), doubles.get(key), (double) floats.get(key)))
                        .containsOnly((double) sum));
        var keys = new HashSet<Integer>();
        for (int at = set.first(); at >= 0; at = set.next(at)) {
            keys.add(set.keyAt(at));
        }
        assertThat(keys).isEqualTo(model.keySet());
    }

    @Test
    void aFullMapStillUpdatesAndAClosedOneIsEmpty() {
        LongLongMap map = LongLongMap.allocate(memory, 2);
        assertThat(map.upsert(0, 0) && map.upsert(Long.MIN_VALUE, Long.MIN_VALUE) && map.isFull())
                .isTrue();
        assertThat(map.upsert(5, 5)).isFalse();
        assertThat(map.upsert(Long.MIN_VALUE, 1)).isTrue();
        assertThat(contents(map)).containsOnly(entry(0L, 0L), entry(Long.MIN_VALUE, 1L));
        assertThat(map.get(0)).isZero();
        assertThatExceptionOfType(NoSuchElementException.class).isThrownBy(() -> map.get(5));
        assertThatIllegalArgumentException().isThrownBy(() -> map.keyAt(-1));
        assertThatIllegalArgumentException().isThrownBy(() -> map.removeAt(Integer.MAX_VALUE));
        map.close();
        assertThat(List.of(map.size(), map.capacity(), map.freeCount())).containsOnly(0);
        assertThatIllegalStateException().isThrownBy(() -> map.copyTo(new long[1], new long[1], 0));
        assertThatIllegalArgumentException().isThrownBy(() -> LongLongMap.allocate(memory, Integer.MAX_VALUE));
        assertThat(memory.leakReport()).isEmpty();
    }

    @Test
    void copiesWhatFitsAndDrains() {
        int size = 1_000_000;
        LongLongMap map = LongLongMap.allocate(memory, size);
        for (long key = 1; key <= size; key++) {
            map.upsert(key << 32, key);
        }
        var keys = new long[5];
        LongArray values = LongArray.allocate(memory, 4);
        assertThat(map.copyTo(keys, new long[5], 2)).isEqualTo(3);
        assertThat(map.copyTo(keys, keys, 5)).isZero();
        assertThat(map.copyTo(LongArray.allocate(memory, 9), values, 1)).isEqualTo(3);
        assertThat(values.toArray()).containsExactly(0, keys[2] >> 32, keys[3] >> 32, keys[4] >> 32);
        assertThatIndexOutOfBoundsException().isThrownBy(() -> map.copyTo(keys, keys, 6));
        assertThatIndexOutOfBoundsException().isThrownBy(() -> map.copyTo(keys, keys, -1));
        long sum = 0;
        for (int at; (at = map.peek()) >= 0; map.removeAny()) {
            sum += map.valueAt(at);
        }
        assertThat(sum).isEqualTo(size * (size + 1L) / 2);
        assertThat(map.isEmpty() && !map.removeAny()).isTrue();
    }

    @Test
    void structKeysIgnoreTheirPadding() {
        var key = MemoryLayout.structLayout(
                JAVA_BYTE,
                MemoryLayout.paddingLayout(3),
                JAVA_INT,
                MemoryLayout.sequenceLayout(3, MemoryLayout.structLayout(JAVA_BYTE, MemoryLayout.paddingLayout(1))));
        StructMap map = StructMap.builder()
                .key(key)
                .value(JAVA_SHORT)
                .capacity(50)
                .allocator(memory)
                .name("structs")
                .build();
        var model = new HashMap<List<Byte>, Short>();
        var random = new Random(1);
        var bytes = new byte[14];
        var value = new short[1];
        for (int step = 0; step < 20_000; step++) {
            random.nextBytes(bytes);
            for (int at : new int[] {0, 4, 5, 6, 7, 8, 10, 12}) {
                bytes[at] &= (byte) (at == 5 ? 0 : 1);
            }
            List<Byte> fields = List.of(bytes[0], bytes[4], bytes[6], bytes[7], bytes[8], bytes[10], bytes[12]);
            value[0] = (short) step;
            if (random.nextBoolean()) {
                boolean fits = model.size() < 50 || model.containsKey(fields);
                assertEquals(fits, map.upsert(MemorySegment.ofArray(bytes), MemorySegment.ofArray(value)));
                model.compute(fields, (_, _) -> fits ? value[0] : null);
            } else {
                assertEquals(
                        model.containsKey(fields), map.get(MemorySegment.ofArray(bytes), MemorySegment.ofArray(value)));
                assertEquals(model.getOrDefault(fields, (short) step), value[0]);
                assertEquals(model.remove(fields) != null, map.remove(MemorySegment.ofArray(bytes)));
            }
        }
        StructArray values = StructArray.allocate(memory, JAVA_SHORT, model.size());
        assertThat(map.copyTo(StructArray.allocate(memory, key, 50), values, 0)).isEqualTo(model.size());
        assertThat(values.segment().toArray(JAVA_SHORT))
                .containsExactlyInAnyOrder(model.values().toArray(Short[]::new));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> map.containsKey(MemorySegment.ofArray(value)))
                .withMessageContaining("14 bytes");
        assertThatIllegalStateException()
                .isThrownBy(() -> StructMap.builder().allocator(memory).build())
                .withMessageContaining("capacity");
    }
}
