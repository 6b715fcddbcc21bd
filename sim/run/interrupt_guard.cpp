#include "sim/run/interrupt_guard.h"

#include <semaphore.h>

#include <atomic>

namespace rastersim {
namespace {

constexpr std::array kSignals{SIGINT, SIGTERM, SIGHUP};

sem_t wake;
std::atomic<int> caught;

void on_signal(int number) {
  caught = number;
  sem_post(&wake);
}

}  // namespace

InterruptGuard::InterruptGuard(std::function<void()> cleanup) {
  sem_init(&wake, 0, 0);
  watcher_ = std::thread([cleanup = std::move(cleanup)] {
    while (sem_wait(&wake) != 0) {
    }
    if (caught == 0) return;
    cleanup();
    std::signal(caught, SIG_DFL);
    std::raise(caught);
  });
  struct sigaction action{};
  action.sa_handler = on_signal;
  action.sa_flags = SA_RESTART;
  for (std::size_t i = 0; i < kSignals.size(); ++i) {
    sigaction(kSignals[i], nullptr, &previous_[i]);
    if (previous_[i].sa_handler != SIG_IGN) {
      sigaction(kSignals[i], &action, nullptr);  // As by nohup.
    }
  }
}

InterruptGuard::~InterruptGuard() {
  for (std::size_t i = 0; i < kSignals.size(); ++i) sigaction(kSignals[i], &previous_[i], nullptr);
  sem_post(&wake);
  watcher_.join();
}

}  // namespace rastersim
