#pragma once

#include <functional>
#include <spikecube/io/write.hpp>
#include <spikecube/plot/report.hpp>

#include "study.hpp"

namespace plot = sc::plot;

namespace example {

/// If `--report` was given, writes a page about the data that `fill` completes.
inline void report(const arguments& given, const sc::dataset& data, std::string_view title,
                   const std::function<void(plot::report&)>& fill) {
    if (given.report.empty()) return;
    plot::report page(title);
    page.paragraph(summary(given, data));
    fill(page);
    sc::io::write_text(given.report, page.html());
}

}  // namespace example
