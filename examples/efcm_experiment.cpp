// Experiment 1 of Kiani et al.: 16 synthetic fNIRS signals with a known network. Prints that
// paper's tables II to IV as this library measures them. Models see the first 70% of the steps, and
// are judged on the rest.

#include <cstdio>
#include <spikecube/connectivity/efcm.hpp>
#include <spikecube/connectivity/errors.hpp>
#include <spikecube/connectivity/estimate.hpp>
#include <spikecube/connectivity/genetic.hpp>
#include <spikecube/connectivity/glm.hpp>
#include <spikecube/connectivity/granger.hpp>
#include <spikecube/plot/bars.hpp>
#include <spikecube/plot/head.hpp>
#include <spikecube/synthetic/fnirs.hpp>

#include "support/report.hpp"

namespace cn = sc::connectivity;

namespace {

struct result {
    std::string method;
    cn::assessment held_out;
    double auroc = 0;
    sc::index found = 0;  // of the true edges
    sc::index false_edges = 0;
};

result judge(std::string method, const auto& estimator, const sc::synthetic::coupled_signals& known,
             const sc::execution& how) {
    const sc::series& signal = known.data.samples[0];
    const sc::index split = signal.cols() * 7 / 10;
    const cn::map map = sc::estimate(estimator, signal.leftCols(split).eval(), how);
    const cn::mask is_true = known.truth.array() != 0;
    return {std::move(method), cn::assess(map.dynamics, signal, split),
            cn::auroc(map.strength, known.truth), (map.significant && is_true).count(),
            (map.significant && !is_true).count()};
}

void print_row(const std::string& title, const Eigen::ArrayXd& values) {
    std::printf("%-28s", title.c_str());
    for (const double value : values) std::printf("%6.2f", value);
}

void print(const sc::list<result>& orders, const sc::list<result>& methods) {
    const auto print_edges = [](const result& r) {
        std::printf("   %.3f %5td %5td\n", r.auroc, r.found, r.false_edges);
    };
    std::printf(
        "Table II: total error of E-FCM, on scaled signals; 15 edges are true\n%-10s Error 1  "
        "Error 2   AUROC found false\n",
        "");
    for (const result& r : orders) {
        std::printf("%-10s%8.2f %8.2f", r.method.c_str(), r.held_out.scaled.first.sum(),
                    r.held_out.scaled.second.sum());
        print_edges(r);
    }
    std::printf("\n%-124s  mean   AUROC found false\n", "Table III: error of each signal");
    for (const result& r : methods) {
        print_row(r.method + ", Error 1", r.held_out.scaled.first);
        std::printf("%6.2f", r.held_out.scaled.first.mean());
        print_edges(r);
        print_row(r.method + ", Error 2", r.held_out.scaled.second);
        std::printf("%6.2f\n", r.held_out.scaled.second.mean());
    }
    const auto& tests = methods.back().held_out.same_mean;
    const Eigen::ArrayXd p =
        Eigen::ArrayXd::NullaryExpr(tests.count(), [&](sc::index c) { return tests[c].p; });
    std::printf(
        "\nTable IV: do a signal and its E-FCM prediction have one mean? This tests no edge.\n");
    print_row("t-test p", p);
    std::printf("\nnot rejected at 0.05: %td of %td\n", (p >= 0.05).count(), p.size());
}

example::json to_json(const sc::list<result>& results) {
    example::json rows;
    for (const auto& [method, held_out, auroc, found, false_edges] : results)
        rows.push_back({{"method", method},
                        {"error_1", held_out.scaled.first.sum()},
                        {"error_2", held_out.scaled.second.sum()},
                        {"auroc", auroc},
                        {"found", found},
                        {"false", false_edges}});
    return rows;
}

void add_results(plot::report& page, const std::string& title, const sc::list<result>& results) {
    using plot::rounded;
    sc::list<std::string> names;
    sc::list<double> aurocs;
    plot::table cells{{"method", "Error 1", "Error 2", "AUROC", "found", "false"}};
    for (const auto& [method, held_out, auroc, found, false_edges] : results)
        cells.rows.push_back({names.emplace_back(method), rounded(held_out.scaled.first.sum()),
                              rounded(held_out.scaled.second.sum()),
                              rounded(aurocs.emplace_back(auroc)), sc::text(found),
                              sc::text(false_edges)});
    page.heading(title);
    page.add(cells);
    page.add(plot::bars(aurocs, names, {"How well the true edges are ranked", "AUROC"}));
}

void experiment(const example::arguments& given) {
    sc::require(given.data.empty(), "this experiment generates its own data");
    const sc::synthetic::fnirs recipe{.seed = given.seed};
    const sc::synthetic::coupled_signals known = generate(recipe);
    const sc::execution how{.threads = given.threads};

    sc::list<result> orders;
    for (int order = 1; order <= 5; ++order)
        orders.push_back(judge(sc::text("order ", order), cn::efcm{.order = order}, known, how));
    const cn::efcm as_published{
        .order = 3, .own_gains = false, .learner = cn::genetic{.error_two = true}};
    const sc::list<result> methods{
        judge("GC-AR", cn::granger{.order = 3, .conditional = false}, known, how),
        judge("conditional GC", cn::granger{.order = 3}, known, how),
        judge("DCM-GLM",
              cn::glm{.rate_hz = recipe.rate_hz / static_cast<double>(recipe.downsampling),
                      .own_past = false},
              known, how),
        judge("FCM", cn::fcm{}, known, how),
        judge("published E-FCM", as_published, known, how),
        judge("E-FCM", cn::efcm{.order = 3}, known, how)};

    if (given.json)
        std::cout << example::json{{"orders", to_json(orders)}, {"methods", to_json(methods)}}
                  << '\n';
    else
        print(orders, methods);
    example::report(given, known.data, "Experiment 1 of the E-FCM paper", [&](plot::report& page) {
        page.add(plot::head_network(known.truth, sc::subset(known.data).channels(),
                                    {.title = "The true network", .directed = true}));
        add_results(page, "Orders of E-FCM", orders);
        add_results(page, "Methods", methods);
    });
}

}  // namespace

int main(int argc, char** argv) {
    return example::run(argc, argv, "Repeats Experiment 1 of the E-FCM paper.", {}, experiment,
                        example::input::own_data);
}
