#pragma once

// What the code of a page may take for granted, and how it is run.

#include <iostream>
#include <spikecube/spikecube.hpp>

#include "files.hpp"

namespace manual {

/// Runs a page's code in a scratch folder that holds the files which the manual names.
inline void run_page(void (*code)()) {
    const support::scratch folder;
    write_files(folder);
    const auto before = std::filesystem::current_path();
    std::filesystem::current_path(folder.path());
    CHECK_NOTHROW(code());
    std::filesystem::current_path(before);
}

inline void run_program(void (*program)()) { program(); }
inline void run_program(int (*program)()) { CHECK(program() == 0); }

}  // namespace manual
