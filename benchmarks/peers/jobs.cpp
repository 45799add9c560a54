// Taskflow and oneTBB behind a C interface, on two threads. Each graph is built anew for each repeat.
#include <oneapi/tbb.h>

#include <cstdint>
#include <deque>
#include <taskflow/algorithm/for_each.hpp>
#include <taskflow/taskflow.hpp>

namespace {
tf::Executor& executor() {
  static tf::Executor instance(2);
  return instance;
}

// Driving Taskflow from one of its workers spares it a wake-up for each graph.
template <class Build> int64_t taskflow(int64_t repeats, Build build) {
  executor().async([&] {
    for (int64_t repeat = 0; repeat < repeats; repeat++) {
      tf::Taskflow graph;
      build(graph);
      executor().corun(graph);
    }
  }).wait();
  return repeats;
}

template <class Body> int64_t onetbb(int64_t repeats, Body body) {
  static tbb::task_arena arena(2);
  arena.execute([&] {
    for (int64_t repeat = 0; repeat < repeats; repeat++) body();
  });
  return repeats;
}

void add_scaled(float* __restrict y, const float* __restrict x, int64_t start, int64_t end) {
  for (int64_t i = start; i < end; i++) y[i] += 0.5f * x[i];
}
}  // namespace

extern "C" {
int64_t taskflow_chain(int64_t repeats, int64_t length) {
  return taskflow(repeats, [&](tf::Taskflow& graph) {
    tf::Task last = graph.emplace([] {});
    for (int64_t i = 1; i < length; i++) last = graph.emplace([] {}).succeed(last);
  });
}

int64_t taskflow_fan(int64_t repeats, int64_t width) {
  return taskflow(repeats, [&](tf::Taskflow& graph) {
    tf::Task root = graph.emplace([] {}), join = graph.emplace([] {});
    for (int64_t i = 0; i < width; i++) graph.emplace([] {}).succeed(root).precede(join);
  });
}

int64_t taskflow_range(int64_t repeats, float* y, const float* x, int64_t length, int64_t grain) {
  return taskflow(repeats, [&](tf::Taskflow& graph) {
    graph.for_each_by_index(
        tf::IndexRange<int64_t>(0, length, 1),
        [=](tf::IndexRange<int64_t> range) { add_scaled(y, x, range.begin(), range.end()); },
        tf::GuidedPartitioner<>(grain));
  });
}

int64_t tbb_chain(int64_t repeats, int64_t length) {
  using Node = tbb::flow::continue_node<tbb::flow::continue_msg, tbb::flow::lightweight>;
  return onetbb(repeats, [&] {
    if (length == 1) {
      tbb::task_group group;
      group.run([] {});
      group.wait();
      return;
    }
    tbb::flow::graph graph;
    std::deque<Node> nodes;
    for (int64_t i = 0; i < length; i++) {
      nodes.emplace_back(graph, [](tbb::flow::continue_msg) noexcept {});
      if (i > 0) tbb::flow::make_edge(nodes[i - 1], nodes[i]);
    }
    nodes[0].try_put({});
    graph.wait_for_all();
  });
}

int64_t tbb_fan(int64_t repeats, int64_t width) {
  return onetbb(repeats, [&] {
    tbb::task_group group;
    for (int64_t i = 0; i < width; i++) group.run([] {});
    group.wait();
  });
}

int64_t tbb_range(int64_t repeats, float* y, const float* x, int64_t length, int64_t grain) {
  return onetbb(repeats, [&] {
    tbb::parallel_for(tbb::blocked_range<int64_t>(0, length, grain),
                      [=](auto& range) { add_scaled(y, x, range.begin(), range.end()); });
  });
}
}
