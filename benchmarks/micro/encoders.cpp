#include <spikecube/spikecube.hpp>

#include "support/micro.hpp"

namespace {

template <class Encoder>
void add_encoder(bench::table<sc::dataset>& rows, const std::string& name) {
    const auto fit = [](const sc::dataset& x) { return Encoder{}.fit(sc::subset(x).samples()); };
    rows.per("values", bench::values_in).time(name + ".fit", fit);
    rows.per("values", [](const sc::dataset& x) { return x.samples[0].size(); });
    rows.prepare(name + ".encode", [=](const sc::dataset& x) {
        return [&x, coder = fit(x)] { return sc::encoder::encode(coder, x.samples[0]); };
    });
    if constexpr (requires { &decltype(fit({}))::decode; })
        rows.prepare(name + ".decode", [=](const sc::dataset& x) {
            return [coder = fit(x), first = Eigen::ArrayXf(x.samples[0].col(0)),
                    spikes = sc::encoder::encode(fit(x), x.samples[0])] {
                return coder.decode(spikes, first);
            };
        });
}

// The size is the steps of each of 60 samples.
const bench::registration encoders([] {
    using namespace sc::encoder;
    bench::table<sc::dataset> rows("encoder", {75, 2000},
                                   [](sc::index steps) { return bench::eeg(60, steps); });
    add_encoder<multi_scale>(rows, "multi_scale");
    add_encoder<tbr>(rows, "tbr");
    add_encoder<step_forward>(rows, "step_forward");
    add_encoder<moving_window>(rows, "moving_window");
    add_encoder<bsa>(rows, "bsa");
    add_encoder<rank_order>(rows, "rank_order");
    add_encoder<population_rank>(rows, "population_rank");
});

}  // namespace
