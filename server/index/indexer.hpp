#pragma once

// Keeps a ProjectIndex true on a thread of its own, so that it delays neither a keystroke nor a request on the pool.

#include <condition_variable>
#include <mutex>
#include <thread>

#include "server/index/project_index.hpp"

namespace server {

// The latest index in which every script was read. Any thread may look.
class SharedIndex {
 public:
  struct Version {
    // How many of the indexer's orders it reflects.
    std::uint64_t orders = 0;
    std::shared_ptr<const dlg::World::Index> scripts = std::make_shared<dlg::World::Index>();
    std::shared_ptr<const dlg::Linter> linter = std::make_shared<dlg::Linter>();
  };

  Version get() const;
  void set(Version version);

 private:
  mutable std::mutex mutex_;
  Version version_;
};

class Indexer {
 public:
  using Order = std::function<void(ProjectIndex&)>;
  struct News {
    std::vector<FileReport> reports;
    std::set<std::string> outdated_buffers;
    // The shared index has a new version.
    bool has_shared = false;
    // Of the work that this many orders have caused.
    std::uint64_t orders = 0;
    std::size_t steps_left = 0;
  };
  // It is called on the indexer's thread.
  using Listener = std::function<void(News)>;

  // Orders wait until then.
  void start(Audience audience, Listener listener);
  void order(Order order);

  std::uint64_t orders_given() const { return orders_given_; }
  std::shared_ptr<const SharedIndex> shared() const { return shared_; }

 private:
  void run(ProjectIndex& index, const std::stop_token& stop);
  void take_orders(ProjectIndex& index, const std::stop_token& stop);
  void take_step(ProjectIndex& index, const std::stop_token& stop);

  std::shared_ptr<SharedIndex> shared_ = std::make_shared<SharedIndex>();
  Listener listener_;
  // The loop's.
  std::uint64_t orders_given_ = 0;
  // The thread's.
  std::uint64_t orders_taken_ = 0;
  bool owes_index_ = false;
  News news_;

  std::mutex mutex_;
  std::condition_variable_any ordered_;
  std::vector<Order> orders_;
  // A new order cuts the review of a story short. Only the thread replaces it.
  std::stop_source review_;
  std::jthread thread_;
};

}  // namespace server
