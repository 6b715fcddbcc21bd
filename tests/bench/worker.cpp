#include "tests/bench/worker.h"

#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cstdio>
#include <string_view>
#include <system_error>

#include "model/core/errors.h"

namespace rastersim::bench {
namespace {

struct Reply {
  Measurement measurement;
  bool bad_input = false;
  std::array<char, 512> error{};
};

[[noreturn]] void serve(int socket, const std::function<Runner()>& make) {
  Runner run;
  for (char request = 0; recv(socket, &request, 1, 0) == 1;) {
    Reply reply;
    try {
      if (!run) run = make();
      reply.measurement = run();
    } catch (const std::exception& error) {
      reply.bad_input = dynamic_cast<const InputError*>(&error) != nullptr;
      std::string_view(error.what()).copy(reply.error.data(), reply.error.size() - 1);
    }
    send(socket, &reply, sizeof reply, MSG_NOSIGNAL);
  }
  _exit(0);
}

}  // namespace

Worker::Worker(const std::function<Runner()>& make) {
  std::array<int, 2> ends{};
  std::fflush(nullptr);
  child_ = socketpair(AF_UNIX, SOCK_SEQPACKET, 0, ends.data()) == 0 ? fork() : -1;
  if (child_ < 0) throw std::system_error(errno, std::generic_category(), "cannot start a process");
  close(ends[child_ == 0 ? 0 : 1]);
  if (child_ == 0) serve(ends[1], make);
  socket_ = ends[0];
}

Worker::~Worker() {
  // Later children hold copies of the socket, so closing it would not end this one.
  shutdown(socket_, SHUT_RDWR);
  close(socket_);
  waitpid(child_, nullptr, 0);
}

Measurement Worker::measure() const {
  Reply reply;
  send(socket_, "m", 1, MSG_NOSIGNAL);
  if (recv(socket_, &reply, sizeof reply, 0) != sizeof reply) {
    throw CheckFailure("a contestant's process died");
  }
  if (reply.bad_input) throw InputError(reply.error.data());
  if (reply.error[0] != 0) throw CheckFailure(reply.error.data());
  return reply.measurement;
}

}  // namespace rastersim::bench
