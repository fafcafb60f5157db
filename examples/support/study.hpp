#pragma once

#include <iostream>
#include <nlohmann/json.hpp>
#include <spikecube/core/execution.hpp>

#include "data.hpp"

namespace example {

using json = nlohmann::ordered_json;

/// The threads that the command line asks for, with progress on a terminal.
inline sc::execution execution(const arguments& given) {
    sc::execution how{.threads = given.threads, .peers = given.peers};
    if (given.on_terminal)
        how.on_progress = [](sc::progress now) {
            std::cerr << "\r\x1b[K"
                      << (now.done < now.total ? sc::text(100 * now.done / now.total, "%, ",
                                                          std::ceil(now.seconds_left), " s left")
                                               : "");
        };
    return how;
}

/// One line about a data set.
inline std::string summary(const arguments& given, const sc::dataset& data) {
    return sc::text(given.data.empty() ? "generated data" : given.data, ": ", data.count(),
                    data.count() == 1 ? " sample of " : " samples of ", data.channel_count(),
                    " channels\n");
}

/// A matrix as an array of rows.
template <class Matrix>
json rows_of(const Matrix& matrix) {
    json rows = json::array();
    for (const auto& row : matrix.rowwise())
        rows.push_back(std::vector<typename Matrix::Scalar>(row.begin(), row.end()));
    return rows;
}

}  // namespace example
