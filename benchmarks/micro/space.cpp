#include <spikecube/encoder/multi_scale.hpp>
#include <spikecube/model/recipe.hpp>
#include <spikecube/space/receptive_fields.hpp>
#include <spikecube/space/small_world.hpp>
#include <spikecube/space/talairach.hpp>
#include <spikecube/space/voxel_mapping.hpp>

#include "support/micro.hpp"

namespace {

/// A grid of neurons, and encoded EEG to map into it.
struct site {
    sc::dataset data = bench::eeg(30);
    sc::list<sc::spike_trains> trains;
    sc::list<sc::band> bands;
    sc::space::placement where;
    sc::points head;   ///< the same grid, around the electrodes
    sc::volume areas;  ///< 100 regions
    sc::space::region_names names;
    sc::dataset voxels;  ///< a channel at every 20th neuron

    explicit site(sc::index neurons) {
        const sc::index side = std::lround(std::cbrt(neurons));
        const sc::encoded_fold fold = sc::stage::encoding_of(sc::encoder::multi_scale{}, "")
                                          .run(data, {data, {}}, bench::one_thread());
        trains = fold.train;
        bands = fold.bands;
        where.neurons = sc::space::box(side, side, side);
        where = place(sc::space::mapping::correlation, where.neurons);
        head = (where.neurons.array() / where.neurons.maxCoeff() - 0.5F) * 200;
        areas.grid.shape.setConstant(side);
        areas.grid.affine *= 10;
        areas.grid.affine.col(3) = where.neurons.rowwise().minCoeff().cast<double>();
        areas.values = Eigen::VectorXf::LinSpaced(neurons, 1, 100).array().round();
        for (sc::index value = 1; value <= 100; ++value) names[value] = sc::text("area ", value);
        for (sc::index n = 0; n < neurons; n += 20)
            voxels.channels.push_back({sc::text(n), where.neurons.col(n)});
        voxels.samples = {sc::series::Random(voxels.channels.count(), 10)};
    }

    [[nodiscard]] sc::space::placement place(sc::space::mapping how,
                                             const sc::points& neurons) const {
        return sc::space::place({neurons, how}, data.channels, trains);
    }

    [[nodiscard]] sc::network wire(const auto& wiring) const {
        return wiring.wire({where, bands, trains, [] { return sc::response{}; }, 1});
    }
};

// The size is the neurons.
const bench::registration spaces([] {
    using namespace sc::space;
    bench::table<site>("space", {1331, 27'000}, [](sc::index neurons) { return site(neurons); })
        .per("neurons")
        .TIME("small_world", x.wire(small_world{}))
        .TIME("receptive_fields", x.wire(receptive_fields{}))
        .TIME("place.electrodes", x.place(mapping::electrodes, x.head))
        .TIME("place.correlation", x.place(mapping::correlation, x.where.neurons))
        .TIME("place.coordinates", place({x.where.neurons}, x.voxels.channels, {}))
        .TIME("box_around", box_around(x.where.neurons, x.where.neurons.cols()))
        .TIME("distinct", distinct(x.where.neurons))
        .TIME("grid_step", grid_step(x.where.neurons))
        .TIME("mni_to_talairach", mni_to_talairach(x.where.neurons))
        .TIME("atlas.regions_of", atlas(x.areas, x.names).regions_of(x.where.neurons, 5))
        .TIME("onto_template", onto_template(x.voxels, atlas(x.areas, x.names), 5, x.where.neurons))
        .per("channels", [](const site& x) { return x.voxels.channels.count(); })
        .TIME("neuron_per_voxel", neuron_per_voxel(x.voxels));
});

}  // namespace
