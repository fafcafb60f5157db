#pragma once

#include <fstream>
#include <spikecube/io/write.hpp>

#include "support/micro.hpp"

namespace bench {

/// 64 channels, and the files that hold them.
struct stored {
    sc::series signal;

    [[nodiscard]] sc::io::path named(std::string_view ending) const {
        return file(signal.cols(), ending);
    }

    /// Writes a file, and returns the job of reading it.
    [[nodiscard]] job reading(std::string_view ending, std::string_view bytes, auto read) const {
        sc::io::write_text(named(ending), bytes);
        return [read, name = named(ending)] { return read(name); };
    }
};

/// The size is the steps.
inline table<stored> file_table() {
    table<stored> rows("io", {500, 20'000},
                       [](sc::index steps) { return stored{sc::series::Random(64, steps) * 100}; });
    return rows.per("values", [](const stored& x) { return x.signal.size(); });
}

/// The values as they lie in memory, down the columns.
template <class T>
std::string bytes_of(const Eigen::MatrixX<T>& values) {
    return {reinterpret_cast<const char*>(values.data()),
            sizeof(T) * static_cast<std::size_t>(values.size())};
}

}  // namespace bench
