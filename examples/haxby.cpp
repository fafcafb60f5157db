// Tells faces from houses in fMRI (Haxby et al. 2001), leaving one run out. Each fold chooses its
// own voxels by their signal-to-noise ratio.

#include <spikecube/io/volume_labels.hpp>
#include <spikecube/model/by_snr.hpp>
#include <spikecube/model/model.hpp>
#include <spikecube/plot/voxels.hpp>
#include <spikecube/signal/runs.hpp>
#include <spikecube/signal/voxels.hpp>
#include <spikecube/space/voxel_mapping.hpp>
#include <spikecube/study/cross_validate.hpp>
#include <spikecube/synthetic/fmri.hpp>

#ifdef SPIKECUBE_HAS_NIFTI
#include <spikecube/external/nifti.hpp>
#endif

#include "support/evaluation_json.hpp"
#include "support/evaluation_report.hpp"

namespace {

struct session {
    sc::voxel_mask mask;
    sc::list<sc::recording> runs;
};

session generated_session() {
    const auto made = sc::synthetic::generate(sc::synthetic::fmri{});
    const sc::recording bold = sc::signal::apply_mask(made.bold, made.brain);
    return {made.brain, sc::signal::split_runs(bold, made.shown)};
}

session read_session(const sc::io::path& folder) {
#ifdef SPIKECUBE_HAS_NIFTI
    sc::require(is_directory(folder), folder.string(),
                " is not a folder with bold.nii.gz, mask.nii.gz and attributes_literal.txt");
    const sc::voxel_mask mask = sc::external::read_mask(folder / "mask.nii.gz");
    const sc::recording bold = sc::external::nifti_file(folder / "bold.nii.gz").read(mask);
    const auto shown =
        sc::io::read_volume_labels(folder / "attributes_literal.txt", bold.signal.cols());
    return {mask, sc::signal::split_runs(bold, shown)};
#else
    sc::fail(folder.string(), " cannot be read: this build has no NIfTI library");
#endif
}

void haxby(const example::arguments& given, int voxels, const std::string& mapping) {
    session scan = given.data.empty() ? generated_session() : read_session(given.data);

    // Each run is scaled by itself, so a tested run tells the others nothing.
    for (sc::recording& run : scan.runs) run = sc::signal::detrend_and_scale(std::move(run));
    // A block lasts 22.5 s, and the blood follows about 5 s later.
    const sc::signal::epoching blocks{.from = 0, .to = 27.5, .labels = {"face", "house"}};
    const sc::dataset trials = sc::signal::cut_runs(blocks, scan.runs).data;
    const sc::dataset data = mapping == "voxels" ? sc::space::neuron_per_voxel(trials)
                                                 : sc::space::onto_template(trials);

    const sc::selecting model{
        .by = sc::by_snr{}, .keep = voxels, .model = sc::model{.seed = given.seed}};
    const sc::stopwatch watch;
    const sc::evaluation result =
        sc::cross_validate(model, data, sc::folds::grouped{.k = 0}, example::execution(given));
    example::json out = example::to_json(result, data.count());
    out["seconds"] = watch.seconds();

    // These voxels are only shown. No score comes from them.
    const sc::list<sc::index> best = model.choose(data);
    for (const sc::index c : best) out["voxels"].push_back(data.channel_name(c));

    if (given.json)
        std::cout << out << '\n';
    else
        std::cout << example::summary(given, data) << result << '\n';
    example::report(given, data, "Faces against houses", [&](plot::report& page) {
        example::add_scores(page, result);
        page.heading("Voxels");
        page.paragraph("These ratios use all runs. Each fold chose voxels without its tested run.");
        page.add(plot::voxel_map(scan.mask, model.by.ratios(data), best,
                                 sc::text("The ", best.size(), " voxels of highest SNR"), "SNR"));
    });
}

}  // namespace

int main(int argc, char** argv) {
    int voxels = 20;
    std::string mapping = "voxels";
    return example::run(
        argc, argv,
        "Tells faces from houses in fMRI. DATA is a folder with bold.nii.gz, mask.nii.gz and "
        "attributes_literal.txt, which has a label and a run for each volume.",
        {{"--voxels", "How many voxels each fold keeps", &voxels},
         {"--mapping",
          "A neuron for each voxel (M1), or the built-in brain (M2)",
          &mapping,
          {"voxels", "template"}}},
        [&](const example::arguments& given) { haxby(given, voxels, mapping); },
        example::input::own_data);
}
