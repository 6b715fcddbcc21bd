#pragma once

#include <functional>

namespace rastersim::test {

// Runs `body` in a child process, since SystemC elaborates only once. Its failures fail the test.
void isolated(const std::function<void()>& body);

}  // namespace rastersim::test
