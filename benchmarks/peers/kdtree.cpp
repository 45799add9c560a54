// nanoflann behind a C interface. Each query function returns the sum of the distances that it found, or of the counts.
#include <cmath>
#include <cstdint>
#include <nanoflann.hpp>
#include <vector>

namespace {
struct Points {
  const float* xyz;
  size_t count;
  size_t kdtree_get_point_count() const { return count; }
  float kdtree_get_pt(size_t index, size_t axis) const { return xyz[3 * index + axis]; }
  template <class Box> bool kdtree_get_bbox(Box&) const { return false; }
};

using Index = nanoflann::KDTreeSingleIndexAdaptor<nanoflann::L2_Simple_Adaptor<float, Points>, Points, 3, uint32_t>;

struct Tree {
  Points points;
  Index index;
  Tree(const float* xyz, size_t count, size_t leaf) : points{xyz, count}, index(3, points, {leaf}) {}
};
}  // namespace

extern "C" {
Tree* tree_new(const float* xyz, int64_t count, int64_t leaf) { return new Tree(xyz, count, leaf); }

int64_t tree_delete(Tree* tree) {
  delete tree;
  return 0;
}

int64_t tree_build(Tree* tree) {
  tree->index.buildIndex();
  return tree->index.size(tree->index);
}

// In thousandths, and of the k-th neighbour alone.
int64_t tree_nearest(Tree* tree, const float* queries, int64_t count, int64_t k) {
  std::vector<uint32_t> ids(k);
  std::vector<float> squares(k);
  double sum = 0;
  for (int64_t i = 0; i < count; i++) {
    tree->index.knnSearch(queries + 3 * i, k, ids.data(), squares.data());
    sum += std::sqrt(squares[k - 1]);
  }
  return 1000 * sum;
}

int64_t tree_within(Tree* tree, const float* queries, int64_t count, const float* radius) {
  std::vector<nanoflann::ResultItem<uint32_t, float>> hits;
  int64_t sum = 0;
  for (int64_t i = 0; i < count; i++) {
    sum += tree->index.radiusSearch(queries + 3 * i, *radius * *radius, hits);
  }
  return sum;
}
}
