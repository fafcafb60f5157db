// Saved models and maps. Inputs are given a valid checksum, and whatever loads is used.

#include <spikecube/connectivity/map.hpp>
#include <spikecube/io/storage.hpp>
#include <spikecube/model/presets.hpp>
#include <spikecube/model/stream.hpp>

#include "target.hpp"

namespace sc = spikecube;
namespace io = sc::io;
using strings = std::vector<std::string>;

namespace {

constexpr std::size_t checksum_size = 8;

fuzz::path sealed(std::string_view body) {
    return fuzz::written("saved", std::string(body) + io::detail::checksum_of(body));
}

std::string unsealed(const auto& content) {
    io::save("saved", content);
    const std::string bytes = io::read_bytes("saved");
    return bytes.substr(0, bytes.size() - checksum_size);
}

sc::series signal_of(sc::index channels, int seed) {
    return sc::generator(static_cast<sc::seed_type>(seed)).normal(channels, 12);
}

sc::dataset tiny_data() {
    sc::dataset data;
    for (int i = 0; i < 4; ++i) {
        data.samples.push_back(signal_of(2, i));
        data.targets.add(i % 2 == 0 ? "a" : "b");
    }
    return data;
}

template <class Model>
fuzz::target model_target(Model model) {
    model.space = {sc::space::box(3, 2, 2)};
    return {[model] { return strings{unsealed(sc::fit(model, tiny_data(), {.threads = 1}))}; },
            [](std::string_view body) {
                const auto loaded = io::load<Model>(sealed(body));
                const sc::series signal = signal_of(loaded.channels().count(), 1);
                static_cast<void>(loaded.predict(signal));
                sc::stream live(loaded, 8, sc::keep_learning);
                if (live.push(signal)) static_cast<void>(live.predict());
            }};
}

/// The encoders that neither preset has, chosen by the first byte.
template <class... Encoders>
fuzz::target encoder_target() {
    const auto seeds = [] {
        strings all;
        const auto add = [&](const auto& settings) {
            sc::archive_writer out;
            const sc::dataset data = tiny_data();
            out(static_cast<char>(all.size()), settings, settings.fit(sc::subset(data).samples()));
            all.push_back(out.bytes);
        };
        (add(Encoders{}), ...);
        return all;
    };
    const auto run = [](std::string_view bytes) {
        sc::archive_reader in(bytes);
        char wanted = 0;
        in(wanted);
        const auto use = [&]<class Encoder>(Encoder settings) {
            if (wanted-- != 0) return;
            in(settings);
            settings.validate();
            typename Encoder::fitted coder{};
            io::detail::read_coder(in, std::as_const(settings), coder, 2);
            static_cast<void>(sc::encoder::encode(coder, signal_of(2, 1)));
        };
        (use(Encoders{}), ...);
    };
    return {seeds, run};
}

strings map_seeds() {
    const Eigen::MatrixXd square{{0, 0.5}, {-1, 0}};
    const Eigen::Vector2d ones = Eigen::Vector2d::Ones();
    return {unsealed(sc::connectivity::map{{{"a", "b"}, square},
                                           square.cast<int>(),
                                           square.cast<int>(),
                                           square,
                                           square.array() > 0,
                                           square.array() < 0,
                                           {{{}, square}, ones, ones, ones},
                                           "made by hand"})};
}

void use_map(std::string_view body) {
    const sc::connectivity::map found = io::load_map(sealed(body));
    const sc::series signal = signal_of(found.names.count(), 1);
    static_cast<void>(sc::text(found));
    static_cast<void>(found.signed_graph());
    static_cast<void>(found.dynamics.predict(signal));
    static_cast<void>(found.dynamics.run_free(signal, 3));
}

}  // namespace

fuzz::targets fuzz::storage_targets() {
    namespace encoder = sc::encoder;
    return {{"model", model_target(sc::model{})},
            {"thesis", model_target(sc::presets::thesis)},
            {"encoders", encoder_target<encoder::step_forward, encoder::moving_window, encoder::bsa,
                                        encoder::rank_order, encoder::population_rank>()},
            {"map", {map_seeds, use_map}}};
}
