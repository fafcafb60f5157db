#pragma once

#include <algorithm>
#include <iomanip>
#include <ostream>
#include <spikecube/core/csv.hpp>
#include <spikecube/study/bootstrap.hpp>

namespace spikecube {

/// What an ablation study found. The first row is the reference.
struct ablation_table {
    struct row {
        std::string name;      ///< its policies, or the name of a control
        std::string settings;  ///< every parameter
        interval score;        ///< the mean over the seeds
        interval difference;   ///< from the reference, paired
        list<double> by_seed;  ///< the score with each seed
        double seconds = 0;    ///< per seed, counting shared stages in full
        double spikes = 0;     ///< per training sample
    };

    std::string metric;  ///< "balanced accuracy" or "RMSE"
    std::string scheme;
    list<row> rows;

    [[nodiscard]] std::string csv() const {
        std::string out = csv_row("variant", metric, "low", "high", "difference", "difference low",
                                  "difference high", "seconds", "spikes per sample", "settings");
        for (const row& r : rows)
            out += csv_row(r.name, r.score.mean, r.score.low, r.score.high, r.difference.mean,
                           r.difference.low, r.difference.high, r.seconds, r.spikes, r.settings);
        return out;
    }

    friend std::ostream& operator<<(std::ostream& stream, const ablation_table& table) {
        require(!table.rows.empty(), "the ablation table has no rows");
        int width = 9;
        for (const row& r : table.rows)
            width = std::max(width, static_cast<int>(r.name.size()) + 2);
        std::ostringstream out;
        out << table.metric << " over " << table.rows[0].by_seed.size()
            << " seeds, with 95% intervals; folds: " << table.scheme << "\n\n"
            << std::left << std::setw(width) << "variant"
            << "score                 from the first            seconds   spikes\n"
            << std::fixed;
        const auto print = [&](const interval& i) {
            out << std::setprecision(3) << i.mean << " [" << i.low << ", " << i.high << "]  ";
        };
        for (const row& r : table.rows) {
            out << std::left << std::setw(width) << r.name << std::right;
            print(r.score);
            out << std::showpos;
            print(r.difference);
            out << std::noshowpos << std::setw(8) << r.seconds << std::setprecision(0)
                << std::setw(9) << r.spikes << '\n';
        }
        return stream << out.str();
    }
};

}  // namespace spikecube
