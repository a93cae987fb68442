#include "world/loader.hpp"

namespace sightline::world {

void Loader::launch(std::function<Delivery()> task) {
  auto run = [task = std::move(task), address = std::weak_ptr(mailbox_)] {
    const std::shared_ptr<Mailbox> mailbox = address.lock();
    if (!mailbox) return;
    Delivery delivery = task();
    const std::scoped_lock lock(mailbox->mutex);
    mailbox->deliveries.push_back(std::move(delivery));
  };
  if (run_task_) {
    run_task_(std::move(run));
  } else {
    run();
  }
  ++pending_;
}

bool Loader::deliver() {
  if (pending_ == 0) return false;
  Delivery delivery;
  {
    const std::scoped_lock lock(mailbox_->mutex);
    if (mailbox_->deliveries.empty()) return false;
    delivery = std::move(mailbox_->deliveries.front());
    mailbox_->deliveries.pop_front();
  }
  --pending_;
  delivery();
  return true;
}

}  // namespace sightline::world
