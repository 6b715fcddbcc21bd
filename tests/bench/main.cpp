#include <CLI/CLI.hpp>
#include <cstdlib>
#include <iostream>
#include <random>
#include <systemc>

#include "model/core/errors.h"
#include "tests/bench/race.h"

namespace {

void declare(CLI::App& app, rastersim::bench::Options& options) {
  app.add_option("--cases", options.cases,
                 "small, medium, large, mesh, builtin or a scene's name; by default all")
      ->delimiter(',');
  app.add_option(
         "--contestants", options.contestants,
         "llvmpipe, model, rtl and golden, which are the default; preset, engines, "
         "samples, depth and traversal, which vary the model; or one of a group, as rtl:edge")
      ->delimiter(',');
  app.add_option("--simd", options.simd, "The model's SIMD targets; by default the widest and AVX2")
      ->delimiter(',');
  app.add_option("--scenes", options.scenes, "A folder of meshes to add as cases")
      ->check(CLI::ExistingDirectory);
  app.add_option("--seed", options.seed, "Of the random triangles; by default a fresh one");
  app.add_option("--view", options.view, "Seeds the cameras, and 0 leaves a scene's own; likewise");
  app.add_option("--repeats", options.repeats, "The best time counts")->check(CLI::Range(1, 10000));
  app.add_flag("--memory", options.memory, "Print each process's peak memory, loading included");
  app.add_option("--arch", options.settings.arch, "A preset or a settings file");
  app.add_option("--set", options.settings.sets, "KEY=VALUE");
}

}  // namespace

int sc_main(int argc, char** argv) {
  rastersim::bench::Options options;
  std::random_device fresh;
  options.seed = static_cast<int>(fresh() % 1'000'000);
  options.view = static_cast<int>(fresh() % 1'000'000) + 1;
  try {
    CLI::App app("Times the model beside llvmpipe, on the same triangles and one thread each.");
    declare(app, options);
    try {
      app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
      return app.exit(error) == 0 ? 0 : 2;
    }
    rastersim::bench::race(options);
  } catch (const std::exception& error) {
    std::cerr << "error: " << error.what() << "\n";
    return dynamic_cast<const rastersim::InputError*>(&error) != nullptr ? 2 : 1;
  }
  return 0;
}

int main(int argc, char** argv) {
  setenv("SYSTEMC_DISABLE_COPYRIGHT_MESSAGE", "1", 1);
  return sc_core::sc_elab_and_sim(argc, argv);
}
