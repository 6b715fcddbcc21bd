#include <nlohmann/json.hpp>

#include "sim/verify/verify_result.h"

namespace rastersim::verify {
namespace {

using Json = nlohmann::ordered_json;

const char* verdict(bool passed) { return passed ? "pass" : "fail"; }

Json bins_json(Count total, const std::vector<std::string>& missed) {
  return {{"percent", percent(std::ssize(missed), total)},
          {"hit", total - std::ssize(missed)},
          {"total", total},
          {"missed", missed}};
}

Json block_json(const BlockResult& block) {
  const TestRecord total = block.total();
  Json json{{"check", verdict(!block.failure)}, {"unit", block.top},
            {"tests", block.tests.size()},      {"inputs", total.inputs},
            {"outputs", total.outputs},         {"cycles", total.cycles}};
  if (const auto& failure = block.failure) {
    json["failure"] = {{"test", block.tests[failure->test].name},
                       {"seed", block.tests[failure->test].seed},
                       {"kind", kind_name(failure->first.kind)},
                       {"cycle", failure->first.cycle},
                       {"message", failure->first.message},
                       {"repeat", failure->repeat},
                       {"shrunk_inputs", failure->shrunk_inputs},
                       {"shrunk", failure->shrunk},
                       {"waveform", failure->waveform}};
  }
  json["bins"] = bins_json(std::ssize(block.bins), block.missed_bins());
  json["bins"]["hits"] = block.bins;
  return json;
}

Json score_json(const CodeScore& score) {
  return {{"percent", percent(std::ssize(score.missed), score.total() - score.waived)},
          {"covered", score.covered},
          {"waived", score.waived},
          {"total", score.total()},
          {"missed", score.missed}};
}

}  // namespace

std::string json_text(const VerifyResult& result) {
  Json json{{"version", kResultVersion},
            {"check", verdict(result.passed())},
            {"seed", result.seed},
            {"seeds", result.seeds},
            {"bins", bins_json(result.bin_count(), result.missed_bins())}};
  if (result.code) {
    Json waivers = Json::array();
    for (std::size_t i = 0; i < result.waivers.size(); ++i) {
      waivers.push_back(
          {{"points", result.code->waived_by[i]}, {"reason", result.waivers[i].reason}});
    }
    json["coverage"] = {{"line", score_json(result.code->line)},
                        {"toggle", score_json(result.code->toggle)},
                        {"waivers", waivers}};
  }
  for (const BlockResult& block : result.blocks) json["stages"][block.name] = block_json(block);
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace rastersim::verify
