#include "sim/settings/settings.h"

#include <gmock/gmock.h>

#include "sim/settings/presets.h"
#include "sim/settings/printing.h"
#include "tests/support/paths.h"
#include "tests/support/refusal.h"

namespace rastersim::test {
namespace {

using testing::HasSubstr;
using testing::Not;

class SettingsTest : public testing::Test {
 protected:
  std::string file(std::string_view text) const { return dir_.write("my arch.toml", text); }
  static std::string refused(const SettingsRequest& request) {
    return refusal([&] { resolve_settings(request); });
  }

 private:
  ScratchDir dir_;
};

TEST_F(SettingsTest, ArchThenSizeThenSetsApplyInOrder) {
  const Settings settings = resolve_settings(
      {file("[frame]\nwidth = 10\nheight = 20\nsamples = 4\n[walker]\ntiles = [64, 16, 4]\n"),
       "30x40",
       {"frame.height=50", "engines.count=2", "engines.count=3"}});
  EXPECT_EQ(settings.format, (FrameFormat{30, 50, 4}));
  EXPECT_EQ(settings.machine.engines.count, 3);
  EXPECT_THAT(settings.machine.walker.tiles, testing::ElementsAre(64, 16, 4));
}

TEST_F(SettingsTest, ACopyIsIndependent) {
  const Settings base = resolve_settings({"embedded"});
  Settings point = base;
  point.set("memory.latency", "7");
  EXPECT_EQ(point.machine.memory.latency, 7);
  EXPECT_EQ(base.machine.memory.latency, 40);
}

TEST_F(SettingsTest, ValuesAreTakenAsPeopleTypeThem) {
  const Settings settings = resolve_settings(
      {file("\xEF\xBB\xBFhiz.enabled = false\r\n\r\n\tmemory.latency = 1e3 # slow\r\n"),
       "64 X 32",
       {"edge.stamp = \"8x8\"", "walker.tiles=[64, 8]"}});
  EXPECT_FALSE(settings.machine.hiz.enabled);
  EXPECT_EQ(settings.machine.memory.latency, 1000);
  EXPECT_EQ(settings.format.box(), (Box{0, 0, 64, 32}));
  EXPECT_EQ(settings.machine.edge.stamp, Stamps::k8x8);
  EXPECT_EQ(settings.machine.walker.tiles.front(), 64);
}

TEST_F(SettingsTest, AFileErrorNamesTheFileTheLineTheKeyAndTheCause) {
  const std::pair<const char*, const char*> cases[] = {
      {"[engines]\n\ncount = 17",
       "my arch.toml:3: engines.count must be a whole number from 1 to 16"},
      {"[engines]\ncont = 2", ":2: unknown setting 'engines.cont'; did you mean engines.count?"},
      {"\nwalker.tiles = [\"a\"]", ":2: walker.tiles must be a word, a number or a list"},
      {"[hiz]\nenabled = 1", ":2: hiz.enabled must be true or false"},
      {"memory.latency = nan", ":1: memory.latency must be"},
      {"\n\n[engines", "my arch.toml:3: "},
      {"hiz.enabled = true\nhiz.enabled = false", "my arch.toml:2: "},
      {"version = 2", ":1: the file is version 2, and this rastersim reads up to 1"},
      {"edge.stamp = \"a\\nb\"", "not 'a b'"}};
  for (const auto& [text, message] : cases) EXPECT_THAT(refused({file(text)}), HasSubstr(message));
}

TEST_F(SettingsTest, ACommandLineErrorNamesItsCause) {
  EXPECT_THAT(refused({"tiny"}), HasSubstr("embedded, mobile, or a TOML file, not 'tiny'"));
  EXPECT_THAT(refused({"absent.toml"}), HasSubstr("absent.toml: No such file"));
  EXPECT_THAT(refused({"/"}), HasSubstr("is a folder"));
  EXPECT_THAT(refused({.size = "1080p"}), HasSubstr("--size must be WIDTHxHEIGHT"));
  EXPECT_THAT(refused({.size = "16385x1"}), HasSubstr("--size: frame.width must be"));
  EXPECT_THAT(refused({.sets = {"hiz.enabled"}}), HasSubstr("must be KEY=VALUE"));
  EXPECT_THAT(refused({.sets = {"camera.eye=1:2"}}), HasSubstr("camera.eye must be x:y:z"));
  EXPECT_THAT(refused({.sets = {"camera.fov=180"}}), HasSubstr("to 179, or auto"));
}

TEST_F(SettingsTest, ConflictsNameBothKeys) {
  const std::pair<std::string, std::string> pairs[] = {
      {"frame.width=16384", "frame.samples=16"},
      {"edge.stamp=8x8", "walker.tiles=4"},
      {"camera.near=2", "camera.far=1"},
      {"camera.eye=1:2:3", "camera.target=1:2:3"},
      {"camera.reverse_z=true", "draw.depth_test=greater"},
      {"camera.reverse_z=true", "workload.clear_depth=0"}};
  for (const auto& [first, second] : pairs) {
    const SettingsRequest request{.sets = {first, second}};
    EXPECT_THAT(refused(request), testing::AllOf(HasSubstr(parse_assignment(first).key),
                                                 HasSubstr(parse_assignment(second).key)));
    EXPECT_NO_THROW(gather_settings(request));
  }
}

TEST_F(SettingsTest, ADumpReadsBackToTheSameSettings) {
  const std::vector<std::string> assigned{"draw.depth_test=less",
                                          "draw.slope_bias=0.1",
                                          "draw.scissor=1:2:3:4",
                                          "camera.far=1e30",
                                          "camera.eye=1e-7:-3e20:0.3333333333333333",
                                          "gen.area=1e9",
                                          "workload.order=shuffled"};
  for (const Preset& preset : presets()) {
    for (const auto& sets : {assigned, {}}) {
      const Settings settings = resolve_settings({std::string(preset.name), "", sets});
      const Settings again = resolve_settings({file(settings_toml(settings))});
      EXPECT_EQ(again.values(), settings.values()) << preset.name;
      EXPECT_EQ(again.overrides, settings.overrides);
      EXPECT_EQ(again.overrides.size(), sets.size());
    }
  }
}

TEST_F(SettingsTest, AutoHandsAKeyBackToTheWorkload) {
  const Settings settings = resolve_settings(
      {.sets = {"draw.cull=back", "draw.cull=auto", "camera.fov=30", "camera.fov=auto",
                "camera.eye=1:1:1", "camera.eye=", "draw.scissor="}});
  EXPECT_THAT(settings.overrides, testing::ElementsAre("draw.scissor"));
  EXPECT_EQ(settings.workload, WorkloadSettings{});
}

TEST_F(SettingsTest, TheReferenceHasEveryKeyAndTheDumpItsHelp) {
  Settings settings;
  SettingTable table;
  settings.declare(table);
  const std::string reference = settings_markdown();
  const std::string dump = settings_toml(settings);
  for (const Setting& setting : table.settings()) {
    EXPECT_THAT(reference, HasSubstr("| `" + setting.key + "` |"));
    EXPECT_THAT(setting.help + setting.domain, Not(HasSubstr("|")));
    EXPECT_THAT(dump, HasSubstr("\n# " + setting.help.substr(0, 60)));
  }
}

}  // namespace
}  // namespace rastersim::test
