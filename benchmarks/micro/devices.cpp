#if defined(SPIKECUBE_HAS_NIFTI) && defined(SPIKECUBE_HAS_MAT) && defined(SPIKECUBE_HAS_SNIRF)

#include <spikecube/external/nifti.hpp>
#include <spikecube/external/read_recording.hpp>
#include <spikecube/external/starplus.hpp>

#include "external/made_nifti.hpp"
#include "support/files.hpp"

namespace {

using bench::stored;

bench::job nifti(const stored& x) {
    const support::made_nifti made{.shape = {16, 16, 25, x.signal.cols() / 100}};
    return x.reading(".nii", made.header() + bench::bytes_of<short>(x.signal.cast<short>()),
                     sc::external::read_nifti);
}

Eigen::MatrixXd one(double value) { return Eigen::MatrixXd::Constant(1, 1, value); }

Eigen::MatrixXd seconds(const stored& x) {
    return Eigen::VectorXd::LinSpaced(x.signal.cols(), 0, 100);
}

/// Source, detector, kind and wavelength of each channel.
Eigen::MatrixXd measurements() {
    return Eigen::MatrixXd::NullaryExpr(64, 4, [](sc::index c, sc::index k) {
        return static_cast<double>(1 + (k == 1 ? c / 2 : 0) + (k == 3 ? c % 2 : 0));
    });
}

matvar_t* mat_numbers(const char* name, Eigen::MatrixXd values) {
    std::array shape{static_cast<std::size_t>(values.rows()),
                     static_cast<std::size_t>(values.cols())};
    return Mat_VarCreate(name, MAT_C_DOUBLE, MAT_T_DOUBLE, 2, shape.data(), values.data(), 0);
}

/// A structure, whose fields have names, or a row of cells.
matvar_t* mat_group(const char* name, sc::list<matvar_t*> parts) {
    const bool named = parts[0]->name != nullptr;
    std::array<std::size_t, 2> shape{1, named ? 1 : parts.size()};
    parts.push_back(nullptr);
    return Mat_VarCreate(name, named ? MAT_C_STRUCT : MAT_C_CELL, named ? MAT_T_STRUCT : MAT_T_CELL,
                         2, shape.data(), static_cast<void*>(parts.data()), 0);
}

bench::job reading_mat(const sc::io::path& name, const sc::list<matvar_t*>& variables, auto read) {
    mat_t* file = Mat_CreateVer(name.c_str(), nullptr, MAT_FT_MAT5);
    for (matvar_t* each : variables) {
        Mat_VarWrite(file, each, MAT_COMPRESSION_NONE);
        Mat_VarFree(each);
    }
    Mat_Close(file);
    return [=] { return read(name); };
}

bench::job homer(const stored& x) {
    return reading_mat(
        x.named(".nirs"),
        {mat_numbers("d", x.signal.transpose().cast<double>()), mat_numbers("t", seconds(x)),
         mat_group("SD", {mat_numbers("Lambda", Eigen::MatrixXd{{760}, {850}}),
                          mat_numbers("MeasList", measurements())})},
        sc::external::read_homer);
}

bench::job eeglab(const stored& x) {
    return reading_mat(
        x.named(".set"),
        {mat_numbers("data", x.signal.cast<double>()), mat_numbers("nbchan", one(64)),
         mat_numbers("pnts", one(static_cast<double>(x.signal.cols()))),
         mat_numbers("trials", one(1)), mat_numbers("srate", one(250))},
        sc::external::read_eeglab);
}

/// One trial of 50 images.
bench::job starplus(const stored& x) {
    const sc::index voxels = x.signal.size() / 50;
    std::array<std::size_t, 2> shape{1, 1};
    char first = 'P';
    return reading_mat(
        x.named(".mat"),
        {mat_group("data", {mat_numbers(nullptr, x.signal.reshaped(50, voxels).cast<double>())}),
         mat_group("meta", {mat_numbers("colToCoord", Eigen::MatrixXd::Random(voxels, 3))}),
         mat_group("info", {mat_numbers("cond", one(2)),
                            Mat_VarCreate("firstStimulus", MAT_C_CHAR, MAT_T_UINT8, 2, shape.data(),
                                          &first, 0)})},
        [](const sc::io::path& name) { return sc::external::read_starplus(name); });
}

bench::job snirf(const stored& x) {
    const hid_t file =
        H5Fcreate(x.named(".snirf").c_str(), H5F_ACC_TRUNC, H5P_DEFAULT, H5P_DEFAULT);
    const hid_t links = H5Pcreate(H5P_LINK_CREATE);
    H5Pset_create_intermediate_group(links, 1);
    const auto put = [&](const std::string& name, const Eigen::MatrixXd& rows_as_columns) {
        const std::array shape{static_cast<hsize_t>(rows_as_columns.cols()),
                               static_cast<hsize_t>(rows_as_columns.rows())};
        const hid_t space = H5Screate_simple(2, shape.data(), nullptr);
        const hid_t set = H5Dcreate2(file, ("nirs/" + name).c_str(), H5T_NATIVE_DOUBLE, space,
                                     links, H5P_DEFAULT, H5P_DEFAULT);
        H5Dwrite(set, H5T_NATIVE_DOUBLE, H5S_ALL, H5S_ALL, H5P_DEFAULT, rows_as_columns.data());
        for (const hid_t id : {set, space}) H5Idec_ref(id);
    };
    put("probe/wavelengths", Eigen::MatrixXd{{760}, {850}});
    put("metaDataTags/SubjectID", one(1));
    put("data1/dataTimeSeries", x.signal.cast<double>());
    put("data1/time", seconds(x));
    for (int k = 0;
         const char* key : {"sourceIndex", "detectorIndex", "dataType", "wavelengthIndex"})
        put(sc::text("data1/measurementLists/", key), measurements().col(k++));
    for (const hid_t id : {links, file}) H5Idec_ref(id);
    return [&x] { return sc::external::read_snirf(x.named(".snirf")); };
}

const bench::registration devices([] {
    bench::file_table()
        .prepare("read_nifti", nifti)
        .prepare("read_homer", homer)
        .prepare("read_eeglab", eeglab)
        .prepare("read_starplus", starplus)
        .prepare("read_snirf", snirf);
});

}  // namespace

#endif
