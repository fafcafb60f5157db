#include <spikecube/spikecube.hpp>

#include "support/micro.hpp"

namespace {

/// What figures show: a square of numbers, in several forms.
struct drawn {
    sc::named_matrix matrix;
    sc::series signal;
    sc::spike_trains trains;
    sc::raster spikes;
    sc::list<sc::channel> channels;
    sc::voxel_mask mask;
    sc::ablation_table scores;

    explicit drawn(sc::index n)
        : matrix{Eigen::MatrixXd::Random(n, n), bench::names(n), bench::names(n)},
          signal(matrix.values.cast<float>()),
          trains((1.2F * signal).cast<std::int8_t>()),
          spikes(n, 0),
          mask{{.shape = {n / 4, n / 4, 16}}, sc::indices(n * n)} {
        for (sc::index i = 0; i < n; ++i) {
            sc::list<sc::unit> fired;
            for (sc::unit u = 0; u < n; ++u)
                if (trains(u, i) != 0) fired.push_back(u);
            spikes.push(fired);
            channels.push_back({matrix.rows[i], 80 * signal.col(i).head<3>()});
            scores.rows.push_back({matrix.rows[i], "", {0.5, 0.4, 0.6}, {}, {0.5}});
        }
    }
};

// The size is the square's side.
const bench::registration plots([] {
    using namespace sc::plot;
    bench::table<drawn>("plot", {32, 512}, [](sc::index n) { return drawn(n); })
        .per("values", [](const drawn& x) { return x.signal.size(); })
        .TIME("heat_map", heat_map(x.matrix))
        .TIME("confusion_matrix",
              confusion_matrix({x.trains.cwiseAbs().template cast<sc::index>()}, x.matrix.rows))
        .TIME("curves", curves(x.matrix.values, x.matrix.rows))
        .TIME("head_network", head_network(x.matrix.values, x.channels))
        .TIME("spike_raster", spike_raster(x.spikes))
        .TIME("voxel_map", voxel_map(x.mask, x.matrix.values.reshaped().array()))
        .per("values")
        .TIME("signal_with_spikes", signal_with_spikes(x.signal, x.trains, x.matrix.rows))
        .TIME("bars", bars(sc::indices<double>(x.signal.rows()), x.matrix.rows))
        .TIME("ablation_intervals", ablation_intervals(x.scores));
});

}  // namespace
