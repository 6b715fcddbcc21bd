#include <arpa/inet.h>
#include <fmt/core.h>
#include <netdb.h>
#include <pwd.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <list>
#include <sstream>

#include "tests/sweep/sweep_fixture.h"

namespace rastersim::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

// Told not to listen everywhere, Slurm listens on the first address of the host's name.
in_addr address_of(const std::string& host) {
  const hostent* const entry = gethostbyname(host.c_str());
  return entry == nullptr ? in_addr{} : *reinterpret_cast<const in_addr*>(entry->h_addr_list[0]);
}

std::array<int, 2> free_ports(in_addr address) {
  std::array<int, 2> ports{};
  const std::array sockets{socket(AF_INET, SOCK_STREAM, 0), socket(AF_INET, SOCK_STREAM, 0)};
  for (int i = 0; i < 2; ++i) {
    sockaddr_in place{AF_INET, 0, address, {}};
    socklen_t size = sizeof place;
    EXPECT_EQ(bind(sockets[i], reinterpret_cast<sockaddr*>(&place), size), 0);
    getsockname(sockets[i], reinterpret_cast<sockaddr*>(&place), &size);
    ports[i] = ntohs(place.sin_port);
  }
  for (const int one : sockets) close(one);
  return ports;
}

// The addresses that listen on a port, in the kernel's hexadecimal.
Column listeners(int port) {
  Column found;
  std::istringstream lines(read_bytes("/proc/net/tcp") + read_bytes("/proc/net/tcp6"));
  for (std::string line; std::getline(lines, line);) {
    std::string slot, local, remote, state;
    std::istringstream(line) >> slot >> local >> remote >> state;
    if (state == "0A" && local.ends_with(fmt::format(":{:04X}", port))) {
      found.push_back(local.substr(0, local.find(':')));
    }
  }
  return found;
}

// A private Slurm of one node, with its own munge key.
class SlowSlurm : public SweepTest {
 protected:
  void SetUp() override {
    if (!fs::exists("/usr/sbin/slurmctld")) GTEST_SKIP() << "scripts/test --full installs Slurm";
    std::array<char, 256> name{};
    gethostname(name.data(), name.size() - 1);
    const std::string host = name.data();
    const in_addr address = address_of(host);
    if (ntohl(address.s_addr) >> 24 != IN_LOOPBACKNET) {
      GTEST_SKIP() << "Slurm would not keep to loopback, because " << host << " is not there";
    }
    ports_ = free_ports(address);
    write_settings(host.substr(0, host.find('.')), inet_ntoa(address));

    ASSERT_EQ(client({"/usr/sbin/mungekey", "--create", "--keyfile", "key"}).status, 0);
    const std::string in = scratch.path().string() + '/';
    start({"/usr/sbin/munged", "--foreground", "--force", "--key-file=" + in + "key",
           "--socket=" + in + "munge", "--pid-file=" + in + "munge.pid",
           "--seed-file=" + in + "seed"});
    ASSERT_TRUE(soon([&] { return fs::exists(in + "munge"); }));
    start({"/usr/sbin/slurmctld", "-D"});
    start({"/usr/sbin/slurmd", "-D", "-N", "node"});
    ASSERT_TRUE(
        soon([&] { return client({"sinfo", "--noheader", "--format=%T"}).out == "idle\n"; }));
    for (const int port : ports_) {
      ASSERT_THAT(listeners(port), testing::ElementsAre(fmt::format("{:08X}", address.s_addr)));
    }
  }

  void TearDown() override {
    for (Child& daemon : daemons_) {
      daemon.signal(SIGTERM);
      const Finished stopped = daemon.wait();
      if (HasFailure()) std::cerr << stopped.err;
    }
    for (const int port : ports_) EXPECT_THAT(listeners(port), testing::IsEmpty());
  }

  Finished submit(const std::string& array, const Arguments& command) const {
    return client(Arguments{"timeout", "600", "sbatch", "--wait", "--array=" + array,
                            "--output=task%a.log", source_dir() / "scripts/array.sbatch"} +
                  command);
  }

  std::string log_of(int task) const {
    return read_bytes(scratch.path() / fmt::format("task{}.log", task));
  }

 private:
  void write_settings(const std::string& host, const std::string& address) const {
    scratch.write("slurm.conf",
                  fmt::format(R"(ClusterName=test
SlurmctldHost={host}({address})
SlurmctldPort={control}
SlurmdPort={node}
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser={user}
SlurmdUser={user}
AuthInfo=socket={folder}/munge
StateSaveLocation={folder}/state
SlurmdSpoolDir={folder}/spool
SlurmctldPidFile={folder}/slurmctld.pid
SlurmdPidFile={folder}/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
MailProg=/bin/true
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
SchedulerParameters=batch_sched_delay=0,sched_interval=1
NodeName=node NodeHostname={host} NodeAddr={address} CPUs=2
PartitionName=all Nodes=node Default=YES
)",
                              fmt::arg("host", host), fmt::arg("address", address),
                              fmt::arg("control", ports_[0]), fmt::arg("node", ports_[1]),
                              fmt::arg("user", getpwuid(getuid())->pw_name),
                              fmt::arg("folder", scratch.path().string())));
  }

  // The kernel stops it even if the test is killed.
  Arguments in_cluster(const Arguments& command) const {
    return Arguments{"setpriv",
                     "--pdeathsig",
                     "TERM",
                     "env",
                     "--chdir",
                     scratch.path(),
                     "SLURM_CONF=" + (scratch.path() / "slurm.conf").string()} +
           command;
  }
  Finished client(const Arguments& command) const { return Child(in_cluster(command)).wait(); }
  void start(const Arguments& command) { daemons_.emplace_front(in_cluster(command)); }

  static bool soon(const std::function<bool()>& holds) {
    for (int tries = 0; tries < 300; ++tries, usleep(100'000)) {
      if (holds()) return true;
    }
    return false;
  }

  std::array<int, 2> ports_{};
  std::list<Child> daemons_;
};

TEST_F(SlowSlurm, AnArrayRunsTheShardsOfASweep) {
  const Arguments arguments =
      small + Arguments{"gen:random", "--vary", "engines.count=1, 2, 3, 4, 5"};
  const Finished job = submit("1-3", command(arguments));
  EXPECT_EQ(job.status, 0) << job.err << log_of(1);
  EXPECT_THAT(log_of(1), HasSubstr("2 points: 2 ok; 0 reused"));
  EXPECT_THAT(log_of(3), HasSubstr("1 point: 1 ok; 0 reused"));
  EXPECT_EQ(reused_by(arguments), 5);

  EXPECT_EQ(submit("0,2", command(arguments)).status, 2);
  EXPECT_THAT(log_of(2), HasSubstr("no gaps"));
}

TEST_F(SlowSlurm, AnArrayRunsTheSeedsOfVerify) {
  const Finished job =
      submit("7,9", rastersim_command({"verify", "gen:layers", "--size", "32x32", "--rtl", "quad",
                                       "--samples", "1", "--json"}));
  EXPECT_EQ(job.status, 0) << job.err << log_of(7);
  for (const int seed : {7, 9}) {
    EXPECT_THAT(log_of(seed), HasSubstr(R"("check": "pass")"));
    EXPECT_THAT(log_of(seed), HasSubstr(R"("seed": )" + std::to_string(seed)));
  }
}

}  // namespace
}  // namespace rastersim::test
