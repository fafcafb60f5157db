#pragma once

#include <cmath>
#include <spikecube/core/formulas.hpp>
#include <spikecube/core/random.hpp>
#include <spikecube/core/volume.hpp>
#include <spikecube/signal/haemodynamic_response.hpp>
#include <spikecube/synthetic/waves.hpp>

namespace spikecube::synthetic {

/// A block design in a brain of 8 mm voxels, with a volume every 2.5 s. Each run shows each class
/// once, in a random order, and has a drift of its own. Each class excites one patch.
struct fmri {
    list<std::string> classes{"face", "house"};
    index runs = 12;
    float contrast = 1.5F;  ///< the response at a patch's centre, in deviations of the noise
    seed_type seed = 1;
};

/// A generated scan, with what it showed.
struct fmri_session {
    volume bold;
    voxel_mask brain;
    volume_labels shown;  ///< "rest" between the blocks
    points patches;       ///< per class: the centre, in mm
};

namespace detail {

/// Blocks of 9 volumes between rests of 9.
inline volume_labels block_design(const fmri& settings, generator& random) {
    volume_labels shown;
    for (index run = 0; run < settings.runs; ++run) {
        list<std::string> order = settings.classes;
        random.shuffle(order);
        for (index t = 0; t < 18 * order.count() + 9; ++t) {
            shown.labels.push_back(t / 9 % 2 == 0 ? "rest" : order[t / 18]);
            shown.runs.push_back(run);
        }
    }
    return shown;
}

}  // namespace detail

[[nodiscard]] inline fmri_session generate(const fmri& settings) {
    const index classes = settings.classes.count();
    require_within("the number of fmri.classes", static_cast<double>(classes), 1, 16);
    require_within("fmri.runs", static_cast<double>(settings.runs), 1, 100);
    require_at_least("fmri.contrast", settings.contrast, 0);
    for (const std::string& name : settings.classes)
        require(name != "rest" && std::ranges::count(settings.classes, name) == 1,
                "fmri.classes must differ from each other and from 'rest', but one is '", name,
                "'");
    generator random(settings.seed);
    const voxel_grid grid{{15, 19, 9},
                          affine_map{{8, 0, 0, -56}, {0, 8, 0, -88}, {0, 0, 8, -16}},
                          coordinate_system::talairach};
    const volume_labels shown = detail::block_design(settings, random);
    const index steps = shown.labels.count();
    fmri_session made{
        {grid, series::Zero(grid.count(), steps), 0.4}, {grid, {}}, shown, points(3, classes)};

    const auto impulse = signal::haemodynamic_response(made.bold.rate_hz);
    series response = series::Zero(classes, steps);
    for (index c = 0; c < classes; ++c) {
        const float turn = 0.8F + 6.28F * static_cast<float>(c) / static_cast<float>(classes);
        made.patches.col(c) = point(36 * std::cos(turn), -16 - 44 * std::sin(turn), 16);
        for (index t = 0; t < steps; ++t)
            for (index lag = 0; lag < std::min(impulse.size(), t + 1); ++lag)
                if (shown.labels[t - lag] == settings.classes[c])
                    response(c, t) += static_cast<float>(impulse[lag]);
    }

    const index length = steps / settings.runs;
    for (index v = 0; v < grid.count(); ++v) {
        const point at = grid.position(v);
        if (point(at.x() / 60, (at.y() + 16) / 76, (at.z() - 16) / 36).norm() > 1) continue;
        made.brain.voxels.push_back(v);
        const Eigen::ArrayXf nearness = detail::nearness(made.patches, at, 10);
        const series drift = random.normal(2, settings.runs);
        for (index t = 0; t < steps; ++t) {
            const float evoked =
                sum_over(classes, [&](index c) { return nearness[c] * response(c, t); });
            made.bold.values(v, t) = 100 + 5 * drift(0, t / length) +
                                     drift(1, t / length) * static_cast<float>(t % length) / 20 +
                                     random.normal() + settings.contrast * evoked;
        }
    }
    return made;
}

}  // namespace spikecube::synthetic
