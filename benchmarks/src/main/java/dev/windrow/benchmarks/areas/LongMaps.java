package dev.windrow.benchmarks.areas;

import com.carrotsearch.hppc.LongLongHashMap;
import dev.windrow.collections.map.LongLongMap;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import org.agrona.collections.Long2LongHashMap;

/**
 * Maps from long to long behind whole loops, so that each has its own compiled code. A key's value is half the key, and a
 * lookup returns the sum of the values' low bytes, with 1 for a miss.
 */
interface LongMaps {
    void clear();

    long put(long[] keys, int count);

    long get(long[] keys);

    /** Removes each old key and inserts the new one at its index. */
    long replace(long[] oldKeys, long[] newKeys, int count);

    record Windrow(LongLongMap map) implements LongMaps {
        @Override
        public void clear() {
            map.clear();
        }

        @Override
        public long put(long[] keys, int count) {
            LongLongMap target = map;
            for (int i = 0; i < count; i++) {
                target.upsert(keys[i], keys[i] >> 1);
            }
            return target.size();
        }

        @Override
        public long get(long[] keys) {
            LongLongMap source = map;
            long sum = 0;
            for (long key : keys) {
                sum += source.getOrDefault(key, 1) & 0xFF;
            }
            return sum;
        }

        @Override
        public long replace(long[] oldKeys, long[] newKeys, int count) {
            LongLongMap target = map;
            for (int i = 0; i < count; i++) {
                target.remove(oldKeys[i]);
                target.upsert(newKeys[i], i);
            }
            return target.size();
        }
    }

    record Hppc(LongLongHashMap map) implements LongMaps {
        @Override
        public void clear() {
            map.clear();
        }

        @Override
        public long put(long[] keys, int count) {
            for (int i = 0; i < count; i++) {
                map.put(keys[i], keys[i] >> 1);
            }
            return map.size();
        }

        @Override
        public long get(long[] keys) {
            long sum = 0;
            for (long key : keys) {
                sum += map.getOrDefault(key, 1) & 0xFF;
            }
            return sum;
        }

        @Override
        public long replace(long[] oldKeys, long[] newKeys, int count) {
            for (int i = 0; i < count; i++) {
                map.remove(oldKeys[i]);
                map.put(newKeys[i], i);
            }
            return map.size();
        }
    }

    record Fastutil(Long2LongOpenHashMap map) implements LongMaps {
        @Override
        public void clear() {
            map.clear();
        }

        @Override
        public long put(long[] keys, int count) {
            for (int i = 0; i < count; i++) {
                map.put(keys[i], keys[i] >> 1);
            }
            return map.size();
        }

        @Override
        public long get(long[] keys) {
            long sum = 0;
            for (long key : keys) {
                sum += map.getOrDefault(key, 1) & 0xFF;
            }
            return sum;
        }

        @Override
        public long replace(long[] oldKeys, long[] newKeys, int count) {
            for (int i = 0; i < count; i++) {
                map.remove(oldKeys[i]);
                map.put(newKeys[i], i);
            }
            return map.size();
        }
    }

    record Agrona(Long2LongHashMap map) implements LongMaps {
        @Override
        public void clear() {
            map.clear();
        }

        @Override
        public long put(long[] keys, int count) {
            for (int i = 0; i < count; i++) {
                map.put(keys[i], keys[i] >> 1);
            }
            return map.size();
        }

        @Override
        public long get(long[] keys) {
            long sum = 0;
            for (long key : keys) {
                sum += map.getOrDefault(key, 1) & 0xFF;
            }
            return sum;
        }

        @Override
        public long replace(long[] oldKeys, long[] newKeys, int count) {
            for (int i = 0; i < count; i++) {
                map.remove(oldKeys[i]);
                map.put(newKeys[i], i);
            }
            return map.size();
        }
    }
}
