#include <spikecube/connectivity/granger.hpp>
#include <spikecube/encoder/bsa.hpp>
#include <spikecube/encoder/moving_window.hpp>
#include <spikecube/encoder/population_rank.hpp>
#include <spikecube/encoder/rank_order.hpp>
#include <spikecube/encoder/step_forward.hpp>
#include <spikecube/io/storage.hpp>
#include <spikecube/model/by_snr.hpp>
#include <spikecube/model/presets.hpp>
#include <spikecube/neuron/psnm.hpp>
#include <spikecube/plasticity/homeostatic.hpp>
#include <spikecube/readout/desnn_m.hpp>

#include "io/confined.hpp"
#include "io/scratch.hpp"
#include "support/check.hpp"
#include "support/networks.hpp"
#include "support/signals.hpp"
#include "support/small_eeg.hpp"

namespace {

/// Saved by format version 1, from `tiny_model` fitted to `two_tones`. Never to be replaced.
std::filesystem::path version_1(std::string_view name) {
    return std::filesystem::path(__FILE__).parent_path() / "version_1" / name;
}

sc::series tone(float turn, float phase) {
    const Eigen::ArrayXf angle = Eigen::ArrayXf::LinSpaced(40, 0, 39 * turn) + phase;
    return (sc::series(2, 40) << angle.sin().transpose(), angle.cos().transpose()).finished();
}

sc::dataset two_tones() {
    sc::dataset data{{}, {}, {{"left"}, {"right"}}};
    for (int i = 0; i < 8; ++i) {
        data.samples.push_back(tone(i % 2 == 0 ? 0.3F : 1.1F, static_cast<float>(i)));
        data.targets.add(i % 2 == 0 ? "slow" : "fast");
    }
    return data;
}

sc::model<> tiny_model() {
    return {
        .neuron = {.decay = 0.7F}, .space = {sc::space::box(4, 4, 3)}, .seed = 0xFEDCBA9876543210U};
}

/// A file with a valid checksum, whatever it holds.
std::filesystem::path sealed_file(const support::scratch& folder, const auto&... values) {
    sc::archive_writer out;
    out.bytes = "spikecube\n";
    out(values...);
    return folder.file(out.bytes + sc::io::detail::checksum_of(out.bytes));
}

/// Saves a model whose parts have been changed, and loads it.
template <class Model>
void reload_changed(const sc::trained<Model>& model, const auto& change) {
    auto parts = model.learnt();
    change(parts);
    const support::scratch folder;
    static_cast<void>(
        sc::io::load<Model>(sealed_file(folder, 1, sc::io::detail::kind_of_model<Model>(), parts)));
}

}  // namespace

TEST_CASE("A model that selects channels is saved with its choice") {
    const support::scratch folder;
    const auto file = folder.path() / "model";
    const sc::selecting model{.by = sc::by_snr{}, .keep = 2, .model = sc::model{}};
    const auto trained = sc::fit(model, support::small_eeg(1));
    sc::io::save(file, trained);
    const auto loaded = sc::io::load<decltype(model)>(file);
    const sc::dataset fresh = support::small_eeg(2);
    CHECK(loaded.kept == trained.kept);
    CHECK(support::all_scores(loaded.predict(fresh)) ==
          support::all_scores(trained.predict(fresh)));
    CHECK_REFUSED(sc::io::load<sc::model<>>(file), "it holds selected channels and a model");

    auto changed = trained;
    changed.kept = {0, 99};
    sc::io::save(file, changed);
    CHECK_REFUSED(sc::io::load<decltype(model)>(file), "no position 99");
    changed.kept = {0};
    sc::io::save(file, changed);
    CHECK_REFUSED(sc::io::load<decltype(model)>(file), "keeps 1 channels, but its model has 2");
}

TEST_CASE("A loaded model predicts identically and keeps its settings") {
    const support::scratch folder;
    const sc::dataset fresh = support::small_eeg(2);
    const auto check = [&]<class Model>(const Model& model) {
        const auto trained = sc::fit(model, support::small_eeg(1));
        sc::io::save(folder.path() / "model", trained);
        const auto loaded = sc::io::load<Model>(folder.path() / "model");
        CHECK(support::all_scores(loaded.predict(fresh)) ==
              support::all_scores(trained.predict(fresh)));
        CHECK(sc::to_string(loaded.settings()) == sc::to_string(model));
        CHECK(loaded.activity().spikes == trained.activity().spikes);
        CHECK(loaded.classes() == trained.classes());
    };
    check(
        sc::model{.space = {.mapping = sc::space::mapping::shuffled}, .seed = 0xFEDCBA9876543211U});
    check(sc::presets::thesis);
    check(sc::model{.neuron = sc::neuron::psnm{.emission = 0.7F},
                    .plasticity = sc::plasticity::homeostatic{},
                    .readout = sc::readout::desnn_m{}});
}

TEMPLATE_TEST_CASE("A stored encoder gives the same spikes", "", sc::encoder::step_forward,
                   sc::encoder::moving_window, sc::encoder::bsa, sc::encoder::rank_order,
                   sc::encoder::population_rank) {
    const auto samples = support::wandering(3, 4, 50);
    const auto fitted = TestType{}.fit(support::refs(samples));
    sc::archive_writer out;
    out(fitted);
    typename TestType::fitted restored{};
    sc::archive_reader(out.bytes)(restored);
    CHECK(sc::encoder::encode(restored, samples[0]) == sc::encoder::encode(fitted, samples[0]));
}

TEST_CASE("A loaded map is the map that was saved") {
    const support::scratch folder;
    const sc::dataset data = support::equation_7(5, 200).data;
    const sc::connectivity::map found = sc::estimate(sc::connectivity::granger{}, data);
    sc::io::save(folder.path() / "map", found);
    const sc::connectivity::map loaded = sc::io::load_map(folder.path() / "map");
    CHECK(sc::text(loaded) == sc::text(found));
    CHECK(loaded.p == found.p);
    CHECK(loaded.dynamics.predict(data.samples[0]) == found.dynamics.predict(data.samples[0]));
}

TEST_CASE("Files of format version 1 open whole") {
    const auto model = sc::io::load<sc::model<>>(version_1("model.spikecube"));
    CHECK(model.settings().seed == tiny_model().seed);
    CHECK(model.settings().neuron.decay == 0.7F);
    CHECK(model.settings().space.neurons.cols() == 48);
    CHECK(model.channels()[1].name == "right");
    for (sc::index i = 0; const sc::prediction& answer : model.predict(two_tones()))
        CHECK(answer.label == (i++ % 2 == 0 ? "slow" : "fast"));

    const auto thesis = sc::io::load<decltype(sc::presets::thesis)>(version_1("thesis.spikecube"));
    CHECK(thesis.predict(two_tones().samples[1]).label == "fast");
    const sc::connectivity::map map = sc::io::load_map(version_1("map.spikecube"));
    CHECK((map.names[4] == "X5" && map.significant(0, 1) && map.sign(0, 2) == -1));
}

TEST_CASE("A file of other policies says which it holds") {
    CHECK_REFUSED(sc::io::load<decltype(sc::presets::thesis)>(version_1("model.spikecube")),
                  "it holds a model with encoder multi_scale, neuron lif, plasticity none, readout "
                  "ridge, wiring receptive_fields, not");
    CHECK_REFUSED(sc::io::load<sc::model<>>(version_1("map.spikecube")),
                  "it holds a connectivity map");
}

TEST_CASE("Damage of any kind is refused") {
    const support::scratch folder;
    const std::string whole = sc::io::read_bytes(version_1("map.spikecube"));
    CHECK_REFUSED(sc::io::load_map(folder.file("a,b\n")), "not a file that spikecube saved");
    for (std::size_t at = 10; at < whole.size(); at += 41) {
        std::string flipped = whole;
        flipped[at] = static_cast<char>(~flipped[at]);
        CHECK_REFUSED(sc::io::load_map(folder.file(flipped)), "damaged or cut short");
        CHECK_REFUSED(sc::io::load_map(folder.file(whole.substr(0, at))), "damaged or cut short");
    }

    const auto sealed = [&](const auto&... values) { return sealed_file(folder, values...); };
    CHECK_REFUSED(sc::io::load_map(sealed(2)), "format version 2");
    CHECK_REFUSED(
        sc::io::load_map(sealed(1, std::string("a connectivity map"), sc::index{1} << 50)),
        "it claims 1125899906842624 items");
}

TEST_CASE("A save that fails leaves what was there") {
    const support::scratch folder;
    const auto trained = sc::fit(tiny_model(), two_tones());
    std::filesystem::create_directory(folder.path() / "taken");
    folder.write("taken/notes", "mine");
    CHECK_THROWS_AS(sc::io::save(folder.path() / "taken", trained), sc::error);
    CHECK(sc::io::read_bytes(folder.path() / "taken/notes") == "mine");

    // A save replaces the name and never writes into the old file, so a kill cannot tear that.
    const auto file = folder.file("the old model");
    std::filesystem::create_hard_link(file, folder.path() / "old");
    sc::io::save(file, trained);
    CHECK(sc::io::read_bytes(folder.path() / "old") == "the old model");
}

TEST_CASE("A saved model whose parts disagree is refused in spite of its checksum") {
    const auto model = sc::fit(tiny_model(), two_tones());
    CHECK_NOTHROW(reload_changed(model, [](auto& /*parts*/) {}));
    CHECK_REFUSED(reload_changed(model, [](auto& parts) { parts.channels.pop_back(); }),
                  "its encoder does not fit its 1 channels");
    CHECK_REFUSED(reload_changed(model, [](auto& parts) { parts.classes.pop_back(); }),
                  "its readout does not fit its cube and its 1 classes");
    CHECK_REFUSED(
        reload_changed(model, [](auto& parts) { parts.settings.readout.features.windows = 9; }),
        "its readout does not fit");
    CHECK_REFUSED(reload_changed(model, [](auto& parts) { parts.anatomy.inputs[0].line = 999; }),
                  "the cube listens to 1000 lines");

    const auto thesis = sc::io::load<decltype(sc::presets::thesis)>(version_1("thesis.spikecube"));
    CHECK_REFUSED(reload_changed(thesis, [](auto& parts) { parts.coder.previous.setZero(1); }),
                  "its encoder does not fit");
    CHECK_REFUSED(reload_changed(thesis, [](auto& parts) { parts.classes.pop_back(); }),
                  "its readout does not fit");
}

TEST_CASE("A saved map whose parts disagree is refused in spite of its checksum") {
    const auto reload = [](const auto& change) {
        sc::connectivity::map found = sc::io::load_map(version_1("map.spikecube"));
        change(found);
        const support::scratch folder;
        return sc::io::load_map(sealed_file(folder, 1, std::string("a connectivity map"), found));
    };
    CHECK_REFUSED(reload([](auto& found) { found.names.pop_back(); }), "do not fit its 4 names");
    CHECK_REFUSED(reload([](auto& found) { found.dynamics.by_lag[1].setZero(5, 4); }),
                  "its dynamics do not fit");
    CHECK_REFUSED(reload([](auto& found) { found.strength(0, 1) = NAN; }), "not a number");
    const support::scratch folder;
    CHECK_REFUSED(sc::io::save(folder.path() / "map", sc::connectivity::map{}), "0 x 0 strengths");
    sc::connectivity::map unfinished;
    unfinished.strength.setOnes(2, 2);
    CHECK_REFUSED(sc::io::save(folder.path() / "map", unfinished), "0 x 0 signs for 2 channels");
}

TEST_CASE("A stored integer that does not fit its member is refused") {
    sc::archive_writer out;
    out(sc::index{1} << 32);
    int narrow = 0;
    CHECK_REFUSED(sc::archive_reader(out.bytes)(narrow), "4294967296 is too large");
}

TEST_CASE("A saved model that is cut short or claims absurd sizes is refused within 1 GB") {
    if (!support::can_cap_memory()) return;
    const support::scratch folder;
    const std::string whole = sc::io::read_bytes(version_1("model.spikecube"));
    const auto load = [&](const std::string& body) {
        return sc::io::load<sc::model<>>(folder.file(body + sc::io::detail::checksum_of(body)));
    };
    CHECK(support::holds_in_one_gigabyte([&] {
        bool refused = true;
        for (std::size_t size = 0; size + 8 < whole.size(); size += 97)
            refused &= support::error_of([&] { load(whole.substr(0, size)); }) != "no error";
        return refused;
    }));

    // Each of these bytes in turn makes a size absurd, if it belongs to one. The lags, channels and
    // classes come early. Running out of memory would end the process with another exception.
    const auto claims_are_refused = [&] {
        int claims = 0;
        for (std::size_t at = 0; at < std::min<std::size_t>(whole.size() - 8, 3000); ++at) {
            if (whole[at] != 0) continue;
            std::string body = whole.substr(0, whole.size() - 8);
            body[at] = '\x7F';
            const std::string message = support::error_of([&] { load(body); });
            claims += message.find("it claims") != std::string::npos ? 1 : 0;
        }
        return claims > 100;
    };
    CHECK(support::holds_in_one_gigabyte(claims_are_refused));
}

TEST_CASE("A save that runs out of room or is killed midway leaves the previous model whole") {
    const support::scratch folder;
    const auto file = folder.file(sc::io::read_bytes(version_1("model.spikecube")));
    const auto next = sc::io::load<decltype(sc::presets::thesis)>(version_1("thesis.spikecube"));
    const auto save_until = [&](rlim_t bytes, void (*then)(int)) {
        return support::status_of_child([&] {
            static_cast<void>(std::signal(SIGXFSZ, then));
            support::limit(RLIMIT_FSIZE, bytes);
            return support::error_of([&] { sc::io::save(file, next); }) != "no error";
        });
    };
    for (const rlim_t bytes : {0U, 20U, 1000U}) {
        CHECK(save_until(bytes, SIG_IGN) == 0);
        const int killed = save_until(bytes, [](int) { static_cast<void>(std::raise(SIGKILL)); });
        CHECK((WIFSIGNALED(killed) && WTERMSIG(killed) == SIGKILL));
        CHECK(sc::io::read_bytes(file) == sc::io::read_bytes(version_1("model.spikecube")));
    }
}
