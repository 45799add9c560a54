// boost::unordered_flat_map behind a C interface.
#include <boost/unordered/unordered_flat_map.hpp>
#include <cstdint>

using Map = boost::unordered_flat_map<int64_t, int64_t>;

extern "C" {
Map* map_new(int64_t capacity) { return new Map(capacity); }

int64_t map_delete(Map* map) {
  delete map;
  return 0;
}

int64_t map_clear(Map* map) {
  map->clear();
  return 0;
}

int64_t map_put(Map* map, const int64_t* keys, int64_t count) {
  for (int64_t i = 0; i < count; i++) map->insert_or_assign(keys[i], keys[i] >> 1);
  return map->size();
}

int64_t map_get(Map* map, const int64_t* keys, int64_t count) {
  int64_t sum = 0;
  for (int64_t i = 0; i < count; i++) {
    auto found = map->find(keys[i]);
    sum += found == map->end() ? 1 : found->second & 0xFF;
  }
  return sum;
}
}
