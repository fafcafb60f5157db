#pragma once

// What the parts of a model or a map must satisfy when they come from a file.

#include <algorithm>
#include <spikecube/connectivity/map.hpp>
#include <spikecube/core/formulas.hpp>
#include <spikecube/io/stored_encoders.hpp>
#include <spikecube/model/selection.hpp>
#include <spikecube/model/trained.hpp>
#include <spikecube/readout/desnn_m.hpp>
#include <spikecube/readout/linear.hpp>
#include <spikecube/readout/nearest.hpp>

namespace spikecube::io::detail {

/// What a scorer is given, and what it must answer.
struct scorer_shape {
    index state = 0;
    index classes = 0;  ///< none for regression

    [[nodiscard]] bool has_target(double target) const {
        return classes == 0 ? std::isfinite(target)
                            : target >= 0 && target < static_cast<double>(classes);
    }
};

/// A scorer of the user's own is taken as it is.
bool fits_shape(auto& /*scorer*/, const scorer_shape& /*shape*/) { return true; }

inline bool fits_shape(readout::linear& scorer, const scorer_shape& shape) {
    const index outputs = std::max<index>(shape.classes, 1);
    return scorer.weights.rows() == shape.state && scorer.weights.cols() == outputs &&
           scorer.intercepts.size() == outputs;
}

inline bool fits_shape(readout::nearest& scorer, const scorer_shape& shape) {
    bool fits = false;
    visit_stored(scorer, [&](const auto& known, index neighbours, bool is_regression) {
        fits = is_regression == (shape.classes == 0) && neighbours >= 1 &&
               neighbours <= readout::max_neighbours &&
               std::ranges::all_of(known, [&](const auto& each) {
                   return each.state.size() == shape.state && shape.has_target(each.target);
               });
    });
    return fits;
}

inline bool fits_shape(readout::desnn_m::fitted& scorer, const scorer_shape& shape) {
    bool fits = false;
    visit_stored(scorer, [&](const auto& outputs, float /*fraction*/, bool is_regression) {
        fits = is_regression == (shape.classes == 0) &&
               std::ranges::all_of(outputs, [&](const auto& each) {
                   return 3 * each.weights.size() == shape.state && shape.has_target(each.target);
               });
    });
    return fits;
}

/// Reads a model's parts in order, and checks each against those before it.
template <class Model>
trained<Model> read_trained(archive_reader& in) {
    auto learnt = typename trained<Model>::parts();  // with braces, g++ 12 warns falsely
    const auto read = [&]<class Part>(Part& part) {
        if constexpr (std::is_same_v<Part, typename trained<Model>::coder_type>) {
            learnt.settings.validate();
            require(!learnt.channels.empty(), "it has no channels");
            read_coder(in, std::as_const(learnt.settings.encoder), part, learnt.channels.count());
        } else {
            in(part);
        }
    };
    visit_stored(learnt, [&](auto&... parts) { (read(parts), ...); });

    cube::circuit wiring(learnt.anatomy);
    const index channels = learnt.channels.count();
    const raster trial = cube::recall(wiring, learnt.settings.neuron,
                                      encoder::encode(learnt.coder, series::Zero(channels, 1)));
    const scorer_shape shape{stage::describe(learnt.settings.readout, trial).size(),
                             learnt.classes.count()};
    require(fits_shape(learnt.scorer, shape), "its readout does not fit its cube and its ",
            shape.classes, " classes");
    return {std::move(learnt), std::move(wiring)};
}

template <class Model>
selected<trained<Model>> read_selected(archive_reader& in) {
    list<channel> channels;
    list<index> kept;
    in(channels, kept);
    trained<Model> inner = read_trained<Model>(in);
    require(pick(channels, kept).size() == inner.channels().size(), "it keeps ", kept.size(),
            " channels, but its model has ", inner.channels().size());
    return {std::move(channels), std::move(kept), std::move(inner)};
}

inline connectivity::map read_map(archive_reader& in) {
    connectivity::map found;
    in(found);
    const index nodes = found.names.count();
    const auto are_square = [&](const auto&... matrices) {
        return have_rows(nodes, matrices...) && ((matrices.cols() == nodes) && ...);
    };
    require(nodes > 0 && are_square(found.strength, found.sign, found.lag, found.p,
                                    found.significant, found.flagged),
            "its matrices do not fit its ", nodes, " names");
    for (const double strength : span_of(found.strength))
        require(!std::isnan(strength), "a strength is not a number");

    const auto& [by_lag, bias, centre, scale, squashes] = found.dynamics;
    bool fits = have_rows(by_lag.empty() ? 0 : nodes, bias, centre, scale);
    for (index lag = 0; lag < by_lag.count(); ++lag)
        fits = fits && (are_square(by_lag[lag]) || (lag == 0 && by_lag[0].size() == 0));
    require(fits, "its dynamics do not fit its ", nodes, " names");
    return found;
}

}  // namespace spikecube::io::detail
