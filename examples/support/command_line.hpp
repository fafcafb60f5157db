#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <variant>
#include <vector>

namespace spikecube {
class peers;
}

namespace example {

/// An option of one study, and the variable that holds its default and receives its value.
struct option {
    std::string name;
    std::string help;
    std::variant<std::string*, int*, double*> value;
    std::vector<std::string> choices{};
};

/// What every study takes.
struct arguments {
    std::string data;    ///< empty for generated data
    std::string report;  ///< the HTML file to write, if any
    bool json = false;
    bool on_terminal = false;  ///< whether a person reads standard error
    int threads = 0;
    std::uint64_t seed = 1;
    std::shared_ptr<spikecube::peers> peers;  ///< under mpirun
    std::vector<std::string> events;  ///< of a recording: the labels of its trials, if chosen
    std::vector<double> epoch;        ///< likewise: from and to, in seconds after each event
};

/// Whether a study takes DATA of any kind, and so `--events` and `--epoch`, or reads its own kind.
enum class input { any_data, own_data };

/// Parses the command line and runs the study. A failure becomes one message and a non-zero status.
int run(int argc, char** argv, const std::string& description, const std::vector<option>& options,
        const std::function<void(const arguments&)>& study, input takes = input::any_data) noexcept;

}  // namespace example
