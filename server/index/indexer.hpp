#pragma once

// Keeps a ProjectIndex true in small steps beside the loop, so that it delays neither a keystroke nor a request on the
// pool.

#include <mutex>

#include "server/index/project_index.hpp"
#include "server/system/event_loop.hpp"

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

  // Waits for the step that is under way.
  ~Indexer();

  // Orders wait until then.
  void start(EventLoop& loop, Audience audience, Listener listener);
  void order(Order order);

  std::uint64_t orders_given() const { return orders_given_; }
  std::shared_ptr<const SharedIndex> shared() const { return shared_; }

 private:
  // It outlives the indexer, for a step that has yet to start.
  struct Life {
    std::stop_source stop;
    std::mutex stepping;
  };

  void post_step();
  bool take_orders();
  void take_step();
  void tell_news();

  std::shared_ptr<Life> life_ = std::make_shared<Life>();
  EventLoop* loop_ = nullptr;
  std::shared_ptr<SharedIndex> shared_ = std::make_shared<SharedIndex>();
  Listener listener_;
  // The loop's.
  std::uint64_t orders_given_ = 0;
  // The steps'.
  std::optional<ProjectIndex> index_;
  std::size_t steps_ = 0;
  std::uint64_t orders_taken_ = 0;
  bool owes_index_ = false;
  News news_;

  std::mutex mutex_;
  bool is_resting_ = false;
  std::vector<Order> orders_;
  // A new order cuts the review of a story short. Only a step replaces it.
  std::stop_source review_;
};

}  // namespace server
