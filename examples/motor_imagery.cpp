// From a recording to a deployed model: imagined movement of the left fist against the right, in a
// run of PhysioNet's EEG Motor Movement/Imagery set such as S001R04.edf.

#include <boost/math/special_functions/beta.hpp>
#include <random>
#include <spikecube/io/read_recording.hpp>
#include <spikecube/io/storage.hpp>
#include <spikecube/model/model.hpp>
#include <spikecube/model/stream.hpp>
#include <spikecube/plot/curves.hpp>
#include <spikecube/signal/butterworth.hpp>
#include <spikecube/signal/causal.hpp>
#include <spikecube/signal/evoked.hpp>
#include <spikecube/signal/zero_phase.hpp>
#include <spikecube/study/permutation.hpp>

#include "support/evaluation_json.hpp"
#include "support/evaluation_report.hpp"

namespace {

/// The mu and beta rhythms, which weaken over the hemisphere opposite the imagined hand.
constexpr sc::signal::band_pass rhythms{.low_hz = 8, .high_hz = 30};

/// Filters and streams the raw recording step by step, as a device would deliver it. Returns the
/// answer at the end of each trial.
sc::list<std::string> replay(const auto& trained, const sc::recording& raw,
                             const sc::signal::epoching& trial) {
    const auto step_at = [&](double seconds) { return std::lround(raw.step_at(seconds)); };
    sc::signal::causal_filter filter(rhythms, raw.signal.rows(), raw.rate_hz);
    sc::stream live(trained);
    sc::series frame;
    sc::list<std::string> answers;
    sc::index t = 0;
    for (const sc::event& cue : raw.events) {
        const sc::index first = step_at(cue.onset) + step_at(trial.from);
        const sc::index last = step_at(cue.onset) + step_at(trial.to);
        if (std::ranges::count(trial.labels, cue.label) == 0) continue;
        if (first < 0 || last >= raw.signal.cols()) continue;
        sc::require(first >= t, "the trial at ", cue.onset, " s starts before the last one ends");
        for (; t <= last; ++t) {
            frame = raw.signal.col(t);
            filter.apply(frame);
            if (t == first) live.reset();
            if (t >= first) sc::require(live.push(frame), "the stream refused step ", t + 1);
        }
        answers.push_back(live.predict().label);
    }
    return answers;
}

/// The event-related potential of each class, averaged over the channels.
plot::figure potentials(const sc::recording& raw, const sc::list<std::string>& labels) {
    const sc::recording slow = sc::signal::zero_phase(sc::signal::band_pass{0.5, 15}, raw);
    const sc::signal::epochs cues =
        sc::signal::subtract_baseline(sc::signal::cut({.labels = labels}, slow));
    Eigen::MatrixXd means(labels.count(), cues.data.samples[0].cols());
    for (sc::index k = 0; k < labels.count(); ++k)
        means.row(k) = sc::signal::evoked(cues.data, labels[k]).colwise().mean().cast<double>();
    plot::curve_options options{"Response to the cue, mean of all channels", "seconds",
                                raw.units.empty() ? "value" : raw.units[0]};
    for (sc::index t = 0; t < means.cols(); ++t)
        options.x.push_back(cues.start + static_cast<double>(t) / cues.rate_hz);
    return plot::curves(means, labels, options);
}

/// Clopper and Pearson's exact 95% interval, since there are too few trials for a bootstrap.
std::pair<double, double> accuracy_interval(const sc::evaluation& result) {
    const auto tests = static_cast<double>(result.outcomes.size());
    const double hits = std::round(tests * result.confusion().accuracy());
    const auto least_share = [&](double count) {
        return count == 0 ? 0 : boost::math::ibeta_inv(count, tests - count + 1, 0.025);
    };
    return {least_share(hits), 1 - least_share(tests - hits)};
}

void study(const example::arguments& given, const sc::signal::epoching& trial,
           const std::string& keep) {
    sc::require(!given.data.empty(),
                "motor_imagery needs a recording with events for the left and the right fist, such "
                "as S001R04.edf of PhysioNet's EEG Motor Movement/Imagery set");
    const sc::recording raw = sc::io::read_recording(given.data);

    // The model is trained behind the same causal filter that it will meet in use.
    const sc::dataset trials = sc::signal::cut(trial, sc::signal::causal(rhythms, raw)).data;
    const sc::model model{.seed = given.seed};
    const sc::folds::automatic folds{.seed = given.seed};
    const sc::execution how = example::execution(given);
    const sc::evaluation result = sc::cross_validate(model, trials, folds, how);
    const auto [low, high] = accuracy_interval(result);
    const double p = sc::permutation_test(model, trials, folds, {199, given.seed}, how).p;

    const auto trained = sc::fit(model, trials, how);
    const sc::io::path file = !keep.empty() ? sc::io::path(keep)
                                            : std::filesystem::temp_directory_path() /
                                                  sc::text("spikecube-", std::random_device{}());
    sc::io::save(file, trained);
    const auto loaded = sc::io::load<decltype(model)>(file);
    if (keep.empty()) std::filesystem::remove(file);

    // These trials trained the model, so this checks the deployment and not the accuracy.
    sc::index agreeing = 0;
    for (sc::index i = 0; const std::string& label : replay(loaded, raw, trial))
        agreeing += label == trained.predict(trials.samples[i++]).label ? 1 : 0;

    example::json out = example::to_json(result, trials.count());
    out.update({{"accuracy_interval", {low, high}}, {"p", p}, {"stream_agrees", agreeing}});
    const std::string doubt =
        sc::text("The accuracy's 95% interval is ", plot::rounded(low), " to ", plot::rounded(high),
                 ", and p = ", p, " against shuffled labels.");
    if (given.json)
        std::cout << out << '\n';
    else
        std::cout << example::summary(given, trials) << result << '\n'
                  << doubt << "\nSaved, loaded and streamed, the model gives its offline answer in "
                  << agreeing << " of " << trials.count() << " trials.\n";
    example::report(given, trials, "Motor imagery", [&](plot::report& page) {
        example::add_scores(page, result);
        page.paragraph(doubt);
        page.add(potentials(raw, trial.labels));
    });
}

}  // namespace

int main(int argc, char** argv) {
    sc::signal::epoching trial{.from = 0.5, .to = 3.5, .labels = {"T1", "T2"}};
    std::string keep;
    return example::run(
        argc, argv, "Tells imagined movements of the left and the right fist apart.",
        {{"--left", "The label of the left fist's events", &trial.labels.front()},
         {"--right", "The label of the right fist's events", &trial.labels.back()},
         {"--save", "Keep the trained model in this file", &keep}},
        [&](const example::arguments& given) { study(given, trial, keep); },
        example::input::own_data);
}
