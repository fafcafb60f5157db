#pragma once

// What a study's DATA may be: nothing, a folder, a file of samples, or a recording.

#include <spikecube/io/read_dataset.hpp>

#include "command_line.hpp"

namespace sc = spikecube;

namespace example {

/// Whether a study has any use for labels. A recording is cut into trials if so.
enum class labels { needed, welcome, unused };

struct study_data {
    sc::dataset data;
    double rate_hz = 0;  ///< 0 if it is unknown
};

/// The samples that the command line names, or generated EEG.
study_data load(const arguments& given, labels use, const sc::io::read_options& options = {});

/// The same, for a study that learns the labels.
sc::dataset labelled_data(const arguments& given, const sc::io::read_options& options = {});

}  // namespace example
