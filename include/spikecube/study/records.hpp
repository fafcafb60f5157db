#pragma once

#include <spikecube/core/distribute.hpp>
#include <spikecube/core/formulas.hpp>
#include <spikecube/core/targets.hpp>

namespace spikecube {

inline void append(record& out, const list<prediction>& predictions) {
    out.push_back(static_cast<double>(predictions.size()));
    for (const prediction& p : predictions) {
        out.push_back(p.value);
        append_counted(out, p.scores);
    }
}

[[nodiscard]] inline list<prediction> read_predictions(record_reader& in,
                                                       const list<std::string>& classes) {
    list<prediction> predictions(in.whole());
    for (auto& [value, label, scores] : predictions) {
        value = in.number();
        require(classes.empty() || (value >= 0 && value < static_cast<double>(classes.size())),
                "a model predicted class ", value, " of ", classes.size());
        require_finite("a model's prediction", value);
        if (!classes.empty()) label = classes[static_cast<index>(value)];
        const auto values = in.counted();
        scores = tabulate<Eigen::VectorXf>(std::ssize(values),
                                           [&](index k) { return values.begin()[k]; });
    }
    return predictions;
}

}  // namespace spikecube
