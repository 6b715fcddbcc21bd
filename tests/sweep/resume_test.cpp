#include <sys/stat.h>

#include <chrono>
#include <csignal>
#include <fstream>
#include <list>
#include <thread>

#include "model/core/random.h"
#include "tests/sweep/sweep_fixture.h"

namespace rastersim::test {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;

class Resume : public SweepTest {
 protected:
  static constexpr int kPoints = 24;

  std::map<fs::path, std::string> stored_points() const {
    std::map<fs::path, std::string> points;
    for (const fs::path& file : files_in("points")) points[file] = read_bytes(file);
    return points;
  }

  // Of the same sweep, undisturbed, in another folder.
  std::vector<CsvRow> clean_rows() {
    const fs::path disturbed = std::exchange(out, scratch.path() / "clean");
    EXPECT_EQ(reused_by(many), 0);
    std::vector<CsvRow> clean = rows_without_host();
    out = disturbed;
    return clean;
  }

  const Arguments many =
      small + Arguments{"gen:random",        "gen:grid", "--vary",
                        "frame.samples=1,2", "--vary",   "engines.count=1,2,3,4,5,6"};
};

TEST_F(Resume, RunsOnlyWhatIsNew) {
  const Arguments base = small + Arguments{"gen:random"};
  EXPECT_EQ(reused_by(base + Arguments{"--vary", "engines.count=1,2"}), 0);
  EXPECT_EQ(reused_by(base + Arguments{"--vary", "engines.count=4,2,1"}), 2);
  EXPECT_EQ(
      reused_by(base + Arguments{"--set", "engines.count=4", "--vary", "hiz.enabled=true,false"}),
      1);
  EXPECT_EQ(reused_by(base + Arguments{"--no-check"}), 0);
  EXPECT_THAT(column("check"), ElementsAre("skipped"));
}

TEST_F(Resume, AnyChangedFileMakesAPointStale) {
  const fs::path mesh = scratch.write("one.tri", "0 0 0.5 8 0 0.5 0 8 0.5\n");
  const Arguments arguments{
      scratch.write("scene.toml", "[[pass]]\n[[pass.draw]]\nsource = 'one.tri'\n"), "--arch",
      scratch.write("arch.toml", "memory.latency = 1\n"), "--size", "16x16"};
  EXPECT_EQ(reused_by(arguments), 0);
  const double before = numbers("samples.passed").at(0);

  const auto modified = last_write_time(mesh);
  scratch.write("one.tri", "0 0 0.5 9 0 0.5 0 9 0.5\n");
  last_write_time(mesh, modified);
  EXPECT_EQ(reused_by(arguments), 0);
  EXPECT_GT(numbers("samples.passed").at(0), before);

  scratch.write("arch.toml", "memory.latency = 2\n");
  EXPECT_EQ(reused_by(arguments), 0);
  scratch.write("arch.toml", "[memory]\nlatency = 2  # The same settings.\n");
  EXPECT_EQ(reused_by(arguments), 1);

  // The default value, but now over whatever the scene says.
  EXPECT_EQ(reused_by(arguments + Arguments{"--set", "draw.depth_test=less"}), 0);
}

TEST_F(Resume, AnotherExecutableMakesAPointStale) {
  Arguments words = command(small + Arguments{"gen:random"});
  ASSERT_EQ(Child(words).wait().status, 0);
  const fs::path copy = scratch.path() / "copy";
  fs::copy_file(std::exchange(words[0], copy), copy);
  EXPECT_THAT(Child(words).wait().out, HasSubstr("1 reused"));
  std::ofstream(copy, std::ios::app) << '\n';
  EXPECT_THAT(Child(words).wait().out, HasSubstr("1 ok; 0 reused"));
}

TEST_F(Resume, APipeIsRefusedSinceItCannotBeHashed) {
  const fs::path pipe = scratch.path() / "pipe.tri";
  ASSERT_EQ(mkfifo(pipe.c_str(), 0600), 0);
  const Child filler({"sh", "-c", "echo 0 0 0 8 0 0 0 8 0 >\"$0\"", pipe});
  expect_refusal(sweep({pipe}), "cannot take a pipe");
}

TEST_F(Resume, ADamagedPointIsRunAgain) {
  const Arguments arguments = small + Arguments{"gen:random", "--vary", "engines.count=1,2,3"};
  EXPECT_EQ(reused_by(arguments), 0);
  const std::vector<CsvRow> before = rows_without_host();
  fs::resize_file(*files_in("points").begin(), 0);
  fs::resize_file(*files_in("points").rbegin(), 5000);
  EXPECT_EQ(reused_by(arguments), 1);
  EXPECT_EQ(rows_without_host(), before);
}

TEST_F(Resume, KillsAtRandomMomentsLoseNoFinishedPoint) {
  using std::chrono::microseconds;
  Random random(7);
  std::map<fs::path, std::string> finished;
  int midway = 0;
  while (std::ssize(finished) < kPoints) {
    Child child(command(many));
    const auto give_up = std::chrono::steady_clock::now() + std::chrono::minutes(2);
    while (files_in("points").size() == finished.size()) {
      ASSERT_LT(std::chrono::steady_clock::now(), give_up);
      std::this_thread::sleep_for(microseconds(100));
    }
    std::this_thread::sleep_for(microseconds(static_cast<int>(random.uniform(0, 3000))));
    child.signal(midway % 2 == 0 ? SIGKILL : SIGINT);
    child.wait();

    // A point that ran again would have another host time.
    const std::map<fs::path, std::string> now = stored_points();
    for (const auto& [file, text] : finished) ASSERT_EQ(now.at(file), text);
    finished = now;
    midway += std::ssize(finished) < kPoints ? 1 : 0;
  }
  EXPECT_GE(midway, 1);
  EXPECT_EQ(reused_by(many), kPoints);
  EXPECT_EQ(rows_without_host(), clean_rows());
  for (const fs::path& left : files_in("partial")) EXPECT_NE(left.stem().extension(), ".json");
}

TEST_F(Resume, AFullDiskLosesNoFinishedPoint) {
  const Arguments own_mounts{"unshare", "--map-root-user", "--mount"};
  if (Child(own_mounts + Arguments{"true"}).wait().status != 0) {
    GTEST_SKIP() << "this user may not mount a small file system";
  }
  // The small disk lasts as long as the shell, which copies what it holds to $1.
  const fs::path kept = std::exchange(out, scratch.path() / "disk");
  create_directory(out);
  const std::string script = R"(mount -t tmpfs -o size=150k tmpfs "$0" || exit 9
      "${@:2}"; status=$?; cp -r "$0" "$1"; exit $status)";
  const Finished full =
      Child(own_mounts + Arguments{"bash", "-c", script, out, kept} + command(many)).wait();
  out = kept;
  EXPECT_EQ(full.status, 2);
  EXPECT_THAT(full.err, HasSubstr("No space left on device"));
  EXPECT_EQ(std::ranges::count(full.err, '\n'), 1);

  const int stored = static_cast<int>(files_in("points").size());
  EXPECT_GT(stored, 3);
  EXPECT_LT(stored, kPoints);
  EXPECT_THAT(full.out, HasSubstr("points: " + std::to_string(stored) + " ok"));
  EXPECT_EQ(reused_by(many), stored);
  EXPECT_EQ(rows_without_host(), clean_rows());
}

TEST_F(Resume, ResultsThatCannotBeWrittenLeaveTheEarlierOnes) {
  EXPECT_EQ(reused_by(small + Arguments{"gen:random"}), 0);
  const std::string earlier = read_bytes(out / "report.html");
  const Finished run = Child(Arguments{"prlimit", "--fsize=40000"} + command(many)).wait();
  EXPECT_EQ(run.status, 2);
  EXPECT_THAT(run.err, HasSubstr("File too large"));
  EXPECT_EQ(read_bytes(out / "report.html"), earlier);
  EXPECT_EQ(reused_by(many), kPoints);
}

TEST_F(Resume, APlainSweepCollectsShardsAndRunsWhatIsMissing) {
  std::list<Child> shards;
  for (const char* shard : {"0/4", "1/4", "1/4", "3/4"}) {
    shards.emplace_back(command(many + Arguments{"--shard", shard}));
  }
  for (Child& shard : shards) {
    const Finished run = shard.wait();
    EXPECT_EQ(run.status, 0) << run.err;
    EXPECT_THAT(run.out, testing::StartsWith("6 points: 6 ok"));
  }
  EXPECT_FALSE(exists(out / "results.csv"));
  EXPECT_EQ(reused_by(many), 18);
  EXPECT_EQ(rows_without_host(), clean_rows());
  EXPECT_EQ(reused_by(many + Arguments{"--shard", "99/100"}), 0);
}

}  // namespace
}  // namespace rastersim::test
