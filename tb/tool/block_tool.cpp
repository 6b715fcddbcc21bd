#include "tb/tool/block_tool.h"

#include <cstdio>

#include "model/core/errors.h"
#include "tb/unit/blocks.h"

namespace rastersim::verify {

int run_block_tool(int argc, char** argv, const char* usage, SettingTable& table,
                   const std::function<void(const Block&, const std::string& path)>& body) {
  try {
    if (argc < 3) throw InputError(usage);
    const std::optional<StageId> stage = find_rtl_stage(argv[1]);
    if (!stage) throw InputError("the block must be setup, walker, edge or quad");

    Configuration configuration;
    configuration.format.declare(table);
    configuration.machine.declare(table, {configuration.machine.walker.traversal});
    for (int i = 3; i < argc; ++i) {
      const std::string_view word = argv[i];
      const std::size_t equals = word.find('=');
      if (equals == std::string_view::npos) throw InputError(usage);
      table.set(word.substr(0, equals), word.substr(equals + 1));
    }
    configuration.machine.validate(configuration.format);
    if (const auto reason = rtl_refusal(*stage, configuration.machine)) throw InputError(*reason);
    body(*make_block(*stage, configuration), argv[2]);
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return dynamic_cast<const CheckFailure*>(&error) != nullptr ? 1 : 2;
  }
}

}  // namespace rastersim::verify
