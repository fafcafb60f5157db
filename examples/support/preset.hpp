#pragma once

#include <spikecube/model/presets.hpp>

#include "command_line.hpp"

namespace example {

/// The option that chooses a model. `name` receives its value.
inline option preset_option(std::string& name) {
    name = "default";
    return {"--preset", "The model; thesis is the papers' recipe", &name, {"default", "thesis"}};
}

/// Calls `use` with the model of that name, seeded as the command line asks.
auto with_preset(const std::string& name, const arguments& given, const auto& use) {
    const auto seeded = [&](auto model) {
        model.seed = given.seed;
        return use(model);
    };
    return name == "thesis" ? seeded(spikecube::presets::thesis) : seeded(spikecube::model{});
}

}  // namespace example
