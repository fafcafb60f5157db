// A user's first program: it fits a cube, clusters it and estimates an E-FCM.

#include <cstdlib>
#include <iostream>
#include <spikecube/spikecube.hpp>

namespace sc = spikecube;

int main() try {
    const sc::dataset eeg = sc::synthetic::generate(
        sc::synthetic::eeg{.class_sizes = {6, 6}, .electrodes = {"Fz", "Cz", "Pz", "Oz"}});
    const auto trained = sc::fit(sc::model{}, eeg);
    const sc::clusters clusters = sc::cluster(trained);
    const sc::connectivity::map map = sc::estimate(sc::connectivity::efcm{.order = 2}, eeg);

    const sc::index classes = trained.predict(eeg.samples[0]).scores.size();
    const double strongest = map.strength.cwiseAbs().maxCoeff();
    std::cout << classes << " classes, " << clusters.sizes.count() << " clusters, strongest link "
              << strongest << '\n';
    return classes == 2 && clusters.sizes.count() == 4 && strongest > 0 ? EXIT_SUCCESS
                                                                        : EXIT_FAILURE;
} catch (const std::exception& failure) {
    std::cerr << "error: " << failure.what() << '\n';
    return EXIT_FAILURE;
}
