#include <png.h>

#include <csignal>
#include <cstring>
#include <thread>

#include "tests/cli/fixture.h"

namespace rastersim::test {
namespace {

namespace fs = std::filesystem;
using testing::Contains;
using testing::IsSupersetOf;
using testing::Not;

class Output : public Program {
 protected:
  Finished run(const Arguments& arguments) const {
    return run_rastersim(Arguments{"run", "--out", out} + arguments);
  }

  template <class Value>
  std::vector<Value> array(const std::string& name, const std::string& header) const {
    const std::string bytes = read_bytes(out / name);
    EXPECT_EQ(bytes.substr(0, 8), std::string("\x93NUMPY\x01\x00", 8));
    const std::size_t start = 10 + static_cast<unsigned char>(bytes[8]);
    EXPECT_EQ(start % 64, 0);
    EXPECT_EQ(bytes[start - 1], '\n');
    EXPECT_EQ(bytes.substr(10, header.size()), header);
    std::vector<Value> values((bytes.size() - start) / sizeof(Value));
    std::memcpy(values.data(), &bytes[start], bytes.size() - start);
    return values;
  }

  std::vector<std::uint8_t> greys(const std::string& name) const {
    png_image image{};
    image.version = PNG_IMAGE_VERSION;
    EXPECT_TRUE(png_image_begin_read_from_file(&image, (out / name).c_str()));
    image.format = PNG_FORMAT_GRAY;
    std::vector<std::uint8_t> bytes(PNG_IMAGE_SIZE(image));
    EXPECT_TRUE(png_image_finish_read(&image, nullptr, bytes.data(), 0, nullptr));
    return bytes;
  }

  // One that goes on for long after it has written its first frame.
  void start_long_run(std::optional<Child>& child) const {
    const std::string scene =
        dir.write("long.toml", "frames = 100000\n[[draw]]\nsource = 'gen:grid'");
    child.emplace(rastersim_command({"run", scene, "--size", "256x256", "--out", out}));
    for (int i = 0; !fs::exists(out / ".rastersim-incomplete/color_0001.png"); ++i) {
      ASSERT_LT(i, 12000);
      std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
  }
};

TEST_F(Output, HoldsTheStatisticsAndPictures) {
  const Finished finished = run(small + Arguments{"--json"});
  EXPECT_EQ(finished.err, "");
  EXPECT_EQ(finished.out, read_bytes(out / "stats.json"));
  const std::vector<std::uint8_t> depth = greys("depth.png");
  const std::vector<std::uint8_t> color = greys("color.png");
  ASSERT_EQ(depth.size(), 12 * 8);
  ASSERT_EQ(color.size(), 12 * 8);
  EXPECT_EQ(std::ranges::count(depth, 255), 3);
  EXPECT_EQ(std::ranges::count(depth, 0), 96 - 25);
  for (std::size_t i = 0; i < depth.size(); ++i) EXPECT_EQ(color[i] == color.back(), depth[i] == 0);
}

TEST_F(Output, DumpsArraysOfHeightWidthAndSamples) {
  ASSERT_EQ(run(small + Arguments{"--dump"}).status, 0);
  const std::string shape = "', 'fortran_order': False, 'shape': (8, 12, 1), }";
  const auto depth = array<std::uint32_t>("depth.npy", "{'descr': '<u4" + shape);
  const auto ids = array<std::int32_t>("ids.npy", "{'descr': '<i4" + shape);
  const auto hits = array<std::uint32_t>("hits.npy", "{'descr': '<u4" + shape);
  ASSERT_EQ(depth.size(), 96);
  const auto at = [&](int i) { return std::tuple(depth[i], ids[i], hits[i]); };
  EXPECT_EQ(at(0), std::tuple(0x400000U, 2, 2U));
  EXPECT_EQ(at(4), std::tuple(0x800000U, 0, 1U));
  EXPECT_EQ(at(4 * 12), std::tuple(0x800000U, 1, 1U));
  EXPECT_EQ(at(5), std::tuple(0xFFFFFFU, -1, 0U));

  run(small + Arguments{"--dump", "--set", "frame.depth_format=d32f", "--set", "frame.samples=4"});
  const auto floats = array<float>("depth.npy", "{'descr': '<f4");
  ASSERT_EQ(floats.size(), 96 * 4);
  EXPECT_THAT(std::vector(&floats[(2 * 12 + 5) * 4], &floats[(2 * 12 + 6) * 4]),
              testing::ElementsAre(0.5, 1, 0.5, 1));
}

TEST_F(Output, IdsAndHitsRunThroughAFramesPassesButNotAcrossFrames) {
  const std::string pass = "[[pass]]\n[[pass.draw]]\nsource = 'square.tri'\n";
  const std::string scene = dir.write("passes.toml", "frames = 2\n" + pass + pass);
  ASSERT_EQ(run({scene, "--size", "12x8", "--dump"}).status, 0);
  EXPECT_EQ(array<int>("ids.npy", "{")[0], 5);
  EXPECT_EQ(array<int>("hits.npy", "{")[0], 4);
  EXPECT_THAT(files(), IsSupersetOf({"color_0000.png", "depth_0001.png", "ids_0000.npy"}));
  EXPECT_EQ(read_bytes(out / "color.png"), read_bytes(out / "color_0001.png"));
}

TEST_F(Output, ReplacesAnEarlierRunsFilesAndNoOthers) {
  dir.write("out/color_0007.png", "the user's");
  const std::string scene = dir.write("two.toml", "frames = 2\n[[draw]]\nsource = 'square.tri'");
  ASSERT_EQ(run({scene, "--size", "12x8", "--dump"}).status, 0);
  ASSERT_EQ(run(small).status, 0);
  EXPECT_THAT(files(), IsSupersetOf({"color.png", "depth.png", "stats.json", "color_0007.png"}));
  for (const char* stale : {"ids.npy", "depth.npy", "color_0000.png", "hits_0001.npy"}) {
    EXPECT_THAT(files(), Not(Contains(stale)));
  }
}

TEST_F(Output, AnUnusableFolderIsRefusedBeforeTheWorkloadIsRead) {
  expect_refusal(run_rastersim({"run", "missing.tri", "--out", square}), "cannot write " + square);
  expect_refusal(run_rastersim({"run", "missing.tri", "--out", square + "/below"}), "cannot write");
  expect_refusal(run({"missing.tri"}), "missing.tri");
  EXPECT_FALSE(fs::exists(out));
  fs::create_directories(out / "color.png");
  expect_refusal(run(small), "color.png: it is a folder");
}

TEST_F(Output, AFullDiskLeavesTheEarlierResultsWhole) {
  run(small);
  const std::set<std::string> before = files();
  const std::string statistics = read_bytes(out / "stats.json");
  const Arguments limited{"sh", "-c", "ulimit -f 64 && exec \"$@\"", "sh"};
  const Arguments large{"run", square, "--size", "256x256", "--dump", "--out", out};
  expect_refusal(Child(limited + rastersim_command(large)).wait(), "depth.npy: File too large");
  EXPECT_EQ(files(), before);
  EXPECT_EQ(read_bytes(out / "stats.json"), statistics);
}

TEST_F(Output, ASweepsFolderIsRefused) {
  ASSERT_EQ(run_rastersim({"sweep", square, "--vary", "memory.latency=1,2", "--out", out}).status,
            0);
  const std::string report = read_bytes(out / "report.html");
  expect_refusal(run(small), "it holds a sweep");
  EXPECT_EQ(read_bytes(out / "report.html"), report);
}

TEST_F(Output, AnInterruptedRunLeavesNothingOfItsOwn) {
  run(small);
  const std::set<std::string> before = files();
  const std::string picture = read_bytes(out / "color.png");
  std::optional<Child> child;
  ASSERT_NO_FATAL_FAILURE(start_long_run(child));
  expect_refusal(run(small), "another run is writing there");
  child->signal(SIGTERM);
  EXPECT_EQ(child->wait().status, 128 + SIGTERM);
  EXPECT_EQ(files(), before);
  EXPECT_EQ(read_bytes(out / "color.png"), picture);
}

TEST_F(Output, WhatAKilledRunLeftIsHiddenAndThenRemoved) {
  std::optional<Child> child;
  ASSERT_NO_FATAL_FAILURE(start_long_run(child));
  child.reset();
  EXPECT_THAT(files(), testing::ElementsAre(".rastersim-incomplete"));
  ASSERT_EQ(run(small).status, 0);
  EXPECT_THAT(files(), Not(Contains(".rastersim-incomplete")));
  EXPECT_THAT(files(), Not(Contains("color_0000.png")));
}

}  // namespace
}  // namespace rastersim::test
