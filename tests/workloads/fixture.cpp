#include "tests/workloads/fixture.h"

#include <cctype>

#include "model/golden/renderer.h"
#include "sim/workloads/source.h"

namespace rastersim::test {

Settings settings_of(const Sets& sets) { return resolve_settings({"", "64x64", sets}); }

Frame build(const std::string& workload, const Sets& sets, int index) {
  return Workload(workload).frame(settings_of(sets), index);
}

Numbers corners_of(const Frame& frame) {
  Numbers all;
  for (const Pass& pass : frame.passes) {
    for (const Draw& draw : pass.draws) {
      for (const VertexIndices& triangle : draw.geometry->triangles) {
        for (const Position& p : draw.geometry->corners(triangle)) {
          all.insert(all.end(), {p.x, p.y, p.z, p.w});
        }
      }
    }
  }
  return all;
}

std::vector<std::string> draw_names(const Pass& pass) {
  std::vector<std::string> names;
  std::ranges::transform(pass.draws, std::back_inserter(names), &Draw::name);
  return names;
}

Picture picture_of(const std::string& workload, const Sets& sets) {
  const FrameFormat format = settings_of(sets).format;
  Picture picture;
  picture.hits.resize(format.sample_count());
  picture.ids.resize(format.sample_count(), -1);
  golden::render(build(workload, sets), format, [&](const golden::Fragment& fragment) {
    const int pixel = fragment.y * format.width + fragment.x;
    ++picture.covered;
    ++picture.hits[pixel];
    if (fragment.outcome != golden::Outcome::kPassed) return;
    ++picture.passed;
    picture.ids[pixel] = static_cast<int>(fragment.id);
  });
  return picture;
}

Model model_in(const std::string& path) {
  LoadLog log;
  return std::get<Model>(load_source(path, log));
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  EXPECT_THAT(text, HasSubstr(std::string(from)));
  for (auto at = text.find(from); at != text.npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

void Files::expect_refused(const std::string& name, const Refusals& cases, const Sets& sets) const {
  for (const auto& [text, cause] : cases) {
    const std::string path = file(name, text);
    const std::string message = refusal([&] { build(path, sets); });
    EXPECT_THAT(message, testing::StartsWith(path));
    EXPECT_THAT(message, HasSubstr(cause));
    EXPECT_THAT(message, testing::Not(HasSubstr("\n")));
  }
}

void Files::expect_same_however_saved(const std::string& extension, const std::string& text) const {
  const Numbers clean = corners_of(build(file("clean." + extension, text)));
  ASSERT_FALSE(clean.empty());
  std::string name = "my model (2)." + extension;
  std::ranges::transform(name, name.begin(), [](char letter) { return std::toupper(letter); });
  std::vector<std::string> forms{replaced(text, "\n", "\r\n"), "\xEF\xBB\xBF" + text,
                                 replaced(text, " ", "\t"), "\n" + replaced(text, "\n", " \n\n  "),
                                 text.substr(0, text.size() - 1)};
  if (extension != "toml") forms.push_back(replaced(text, "\n", "\r"));
  for (const std::string& form : forms) {
    EXPECT_EQ(corners_of(build(file(name, form))), clean) << form;
  }
}

}  // namespace rastersim::test
