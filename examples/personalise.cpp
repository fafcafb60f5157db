// Builds a model for each person from their neighbours, and compares it with global models, as
// tables 7-3 to 7-5 of Doborjeh (2018) do.

#include <spikecube/baseline/mlp.hpp>
#include <spikecube/study/cross_validate.hpp>
#include <spikecube/study/personalised.hpp>
#include <spikecube/synthetic/cohort.hpp>
#ifdef SPIKECUBE_HAS_SVM
#include <spikecube/external/svm.hpp>
#endif

#include "support/evaluation_json.hpp"
#include "support/evaluation_report.hpp"
#include "support/preset.hpp"

namespace neighbourhood = sc::neighbourhood;

namespace {

/// The given folds if there are any. Otherwise each person, or each group, is left out in turn.
sc::division each_person(const sc::dataset& data) {
    if (sc::folds::given::exist(data)) return {data, sc::folds::given{}};
    if (sc::positions_by_key(data.groups).size() > 1) return {data, sc::folds::grouped{.k = 0}};
    if (sc::folds::overlap(data)) return {data, sc::folds::automatic{}};
    return {data, sc::folds::leave_one_out{}};
}

using results = sc::list<std::pair<std::string, sc::evaluation>>;

results compare(const auto& model, const sc::division& folds, const example::arguments& given) {
    results all;
    const auto add = [&](const char* name, const auto& learner) {
        all.emplace_back(name, sc::cross_validate(learner, folds, example::execution(given)));
    };
    add("global", model);
    add("dwwknn", sc::personalised{neighbourhood::dwwknn{}, model});
    add("wwknn", sc::personalised{neighbourhood::wwknn{}, model});
    add("wknn", sc::personalised{neighbourhood::wknn{}, model});
    add("knn", sc::personalised{neighbourhood::knn{}, model});
    add("global mlp", sc::baseline::mlp{.seed = given.seed});
#ifdef SPIKECUBE_HAS_SVM
    add("global svm", sc::baseline::svm{});
#endif
    return all;
}

void print(const results& all, const sc::dataset& data, const example::arguments& given) {
    const sc::evaluation& global = all[0].second;
    const sc::evaluation& personal = all[1].second;
    if (given.json) {
        example::json out = example::to_json(personal, data.count());
        out["global_balanced_accuracy"] =
            example::to_json(global, data.count())["balanced_accuracy"];
        for (const auto& [name, result] : all) out["methods"][name] = result.score();
        std::cout << out << '\n';
        return;
    }
    std::cout << example::summary(given, data) << "\nOne global model (table 7-3)\n"
              << global << "\nPersonalised with DWWKNN (table 7-3)\n"
              << personal << "\nEvery method's " << global.metric() << " (tables 7-4 and 7-5)\n";
    for (const auto& [name, result] : all)
        std::cout << sc::text(std::left, std::setw(12), name, std::fixed, std::setprecision(3),
                              result.score(), '\n');
}

/// The first tested person's neighbours, variables and cube.
void add_profile(plot::report& page, const auto& model, const sc::division& folds) {
    const sc::index who = folds.test(0).members()[0];
    const auto profile = sc::fit(sc::personalised{.model = model}, folds.train(0))
                             .profile_of(sc::person_at(folds.data(), who));
    page.heading(sc::text("The profile of sample ", who + 1));
    plot::table variables{{"static variable", "signal-to-noise ratio"}};
    for (const auto& [name, ratio] : profile.importance)
        variables.rows.push_back({name, plot::rounded(ratio)});
    if (!variables.rows.empty()) page.add(variables);
    plot::table neighbours{{"neighbour", "distance", "correlation", "weight"}};
    for (const auto& [distance, weight, correlation] = profile.among_all;
         const sc::index i : profile.neighbours)
        neighbours.rows.push_back({sc::text("sample ", folds.train(0).members()[i] + 1),
                                   plot::rounded(distance[i]), plot::rounded(correlation[i]),
                                   plot::rounded(weight[i])});
    page.add(neighbours);
    page.add(profile.model.anatomy(), sc::channel_names(profile.model.channels()));
}

void study(const auto& model, const example::arguments& given) {
    const sc::dataset data =
        given.data.empty() ? generate(sc::synthetic::cohort{}) : example::labelled_data(given);
    if (data.variables.empty())
        std::cerr << "note: there are no static variables, so only DWWKNN differs from the global "
                     "model\n";
    const sc::division folds = each_person(data);
    const results all = compare(model, folds, given);
    print(all, data, given);
    example::report(given, data, "Personalised models", [&](plot::report& page) {
        plot::table scores{{"method", all[0].second.metric()}};
        for (const auto& [name, result] : all)
            scores.rows.push_back({name, plot::rounded(result.score())});
        page.add(scores);
        example::add_scores(page, all[1].second);
        add_profile(page, model, folds);
    });
}

}  // namespace

int main(int argc, char** argv) {
    std::string preset;
    return example::run(argc, argv, "Compares personalised models with global ones.",
                        {example::preset_option(preset)}, [&](const example::arguments& given) {
                            example::with_preset(preset, given,
                                                 [&](const auto& model) { study(model, given); });
                        });
}
