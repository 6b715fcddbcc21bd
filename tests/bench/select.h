#pragma once

#include <string>
#include <vector>

#include "model/core/errors.h"

namespace rastersim::bench {

// The items with these names, in the order asked for. Throws InputError for a name that none has.
template <class Item>
std::vector<Item> select(const std::vector<Item>& items, const std::vector<std::string>& names,
                         const std::string& kind) {
  std::vector<Item> selected;
  for (const std::string& name : names) {
    const std::size_t before = selected.size();
    std::string choices;
    for (const Item& item : items) {
      // "a" also stands for "a:b" and "a:c".
      if (item.name == name || item.name.starts_with(name + ":")) selected.push_back(item);
      choices += " " + item.name;
    }
    if (selected.size() > before) continue;
    throw InputError(("no " + kind).append(" is named ").append(name).append("; try" + choices));
  }
  return selected;
}

}  // namespace rastersim::bench
