#pragma once

// The icbm2tal transforms of Lancaster et al. (2007), Human Brain Mapping 28, 1194-1205.

#include <spikecube/core/volume.hpp>

namespace spikecube::space {

/// Which program brought the images to MNI space. Each has a transform of its own.
enum class normalised_by { other, spm, fsl };

namespace detail {

inline affine_map lancaster(normalised_by program) {
    if (program == normalised_by::spm)
        return affine_map{{0.9254, 0.0024, -0.0118, -1.0207},
                          {-0.0048, 0.9316, -0.0871, -1.7667},
                          {0.0152, 0.0883, 0.8924, 4.0926}};
    if (program == normalised_by::fsl)
        return affine_map{{0.9464, 0.0034, -0.0026, -1.0680},
                          {-0.0083, 0.9479, -0.0580, -1.0239},
                          {0.0053, 0.0617, 0.9010, 3.1883}};
    return affine_map{{0.9357, 0.0029, -0.0072, -1.0423},
                      {-0.0065, 0.9396, -0.0726, -1.3940},
                      {0.0103, 0.0752, 0.8967, 3.6475}};
}

/// The map that undoes another, by Cramer's rule. It is not finite if there is none.
inline affine_map inverse(const affine_map& map) {
    const auto cofactor = [&](index i, index j) {
        const auto after = [&](index down, index right) {
            return map((i + down) % 3, (j + right) % 3);
        };
        return after(1, 1) * after(2, 2) - after(1, 2) * after(2, 1);
    };
    const double determinant = sum_over(3, [&](index j) { return map(0, j) * cofactor(0, j); });
    affine_map back;
    for (index i = 0; i < 3; ++i) {
        for (index j = 0; j < 3; ++j) back(i, j) = cofactor(j, i) / determinant;
        back(i, 3) = -sum_over(3, [&](index j) { return back(i, j) * map(j, 3); });
    }
    return back;
}

inline points transformed(const affine_map& map, const points& from) {
    require_finite("the positions to transform", from);
    points to(3, from.cols());
    for (index n = 0; n < from.cols(); ++n)
        to.col(n) = mapped_point(map, from(0, n), from(1, n), from(2, n));
    return to;
}

}  // namespace detail

[[nodiscard]] inline points mni_to_talairach(const points& mni, normalised_by program = {}) {
    return detail::transformed(detail::lancaster(program), mni);
}

[[nodiscard]] inline points talairach_to_mni(const points& talairach, normalised_by program = {}) {
    return detail::transformed(detail::inverse(detail::lancaster(program)), talairach);
}

/// The same samples, with their channels and neurons moved from MNI to Talairach coordinates.
[[nodiscard]] inline dataset mni_to_talairach(dataset data, normalised_by program = {}) {
    for (channel& each : data.channels)
        if (auto& at = each.position) {
            each.validate();
            at = mapped_point(detail::lancaster(program), at->x(), at->y(), at->z());
        }
    data.neurons = mni_to_talairach(data.neurons, program);
    return data;
}

}  // namespace spikecube::space
