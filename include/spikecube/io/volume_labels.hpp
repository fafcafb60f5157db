#pragma once

#include <spikecube/core/volume.hpp>
#include <spikecube/io/rows.hpp>

namespace spikecube::io {

/// Reads a line for each volume, with its label and the number of its run, as PyMVPA writes them.
/// There may be a header, such as "labels chunks".
[[nodiscard]] inline volume_labels read_volume_labels(const path& file, index volumes) {
    volume_labels each;
    row_reader rows(file, ' ');
    for (bool first = true; rows.next(); first = false) {
        require(rows.width() == 2, rows.name(), ", line ", rows.line(),
                " should have a label and a run, but has ", rows.width(), " columns");
        const auto [label, label_at] = rows.cell_at(0);
        const auto [run, run_at] = rows.cell_at(1);
        if (first && detail::is_one_of(run, {"chunk", "chunks", "run", "runs", "session"}))
            continue;
        require(!label.empty(), rows.name(), ", ", label_at, ": the label is missing");
        const double number = detail::plain_number(run).value_or(-1);
        require(number >= 0 && number <= 1e9 && number == std::floor(number), rows.name(), ", ",
                run_at, ": ", detail::quote(run), " is not the number of a run");
        each.labels.push_back(label);
        each.runs.push_back(static_cast<index>(number));
    }
    require(each.labels.count() == volumes, rows.name(), " has ", each.labels.count(),
            " labels, but there are ", volumes, " volumes");
    return each;
}

}  // namespace spikecube::io
