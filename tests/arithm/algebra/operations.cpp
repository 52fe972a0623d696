// SPDX-License-Identifier: Apache-2.0
#include "support/operation_rows.hpp"

#include "arithm/elementwise/reference.hpp"

#include <opencv2/warpcv.hpp>

namespace support {
namespace {

using namespace cv;
using cuda::GpuMat;

Mat halfSpectrumByRows(const Mat& src)
{
    Mat spectrum;
    merge(std::vector<Mat>{src, Mat::zeros(src.size(), src.type())}, spectrum);
    dft(spectrum, spectrum, DFT_ROWS);
    return spectrum.colRange(0, src.cols / 2 + 1);
}

/// The template is the image's own top-left corner.
template <class Image>
Image cornerOf(const Image& image)
{
    return image.empty() ? image
                         : image(Rect(0, 0, std::min(image.cols, 3), std::min(image.rows, 2)));
}

Mat correlationOf(const Mat& src)
{
    const Mat templ = inDoubles(cornerOf(src));
    Mat whole;
    filter2D(inDoubles(src), whole, -1, templ, {0, 0});
    return inDepth(whole(Rect({}, src.size() - templ.size() + Size(1, 1))), CV_32F);
}

/// A row for a call that uses cuBLAS or cuFFT, which may launch any number of kernels.
Row throughALibrary(Row row)
{
    return row.set(&Operation::launches, 0).set(&Operation::takesScratch, true);
}

} // namespace

std::vector<Operation> algebraOperations()
{
    const auto scaledProduct = [](const Mat& src) {
        Mat product;
        mulSpectrums(part(src, 0), part(src, 1), product, 0, true);
        return Mat(product / 4);
    };
    std::vector<Row> rows{
        Row("mulSpectrums", {CV_32FC2},
            RUN(mulSpectrums, part(src, 0), part(src, 1), dst, 0, false),
            ON_CPU(mulSpectrums, part(src, 0), part(src, 1), dst, 0))
            .ofParts(2),
        Row("mulAndScaleSpectrums", {CV_64FC2},
            RUN(mulAndScaleSpectrums, part(src, 0), part(src, 1), dst, 0, 0.25F, true),
            scaledProduct)
            .ofParts(2),
        throughALibrary(Row("gemm", {CV_32FC2},
                            RUN(gemm, src, src, 0.5, noArray(), 0, dst, GEMM_1_T),
                            ON_CPU(gemm, src, src, 0.5, noArray(), 0, dst, GEMM_1_T))),
        throughALibrary(
            Row("dft", {CV_32FC1}, RUN(dft, src, dst, src.size(), DFT_ROWS), halfSpectrumByRows)),
        throughALibrary(Row(
            "DFT", {CV_32FC1},
            [](const GpuMat& src, const GpuMat& dst, cuda::Stream& stream) {
                const Size size = src.empty() ? Size(1, 1) : src.size();
                warpcv::createDFT(size, DFT_ROWS)->compute(src, dst, stream);
            },
            halfSpectrumByRows)),
        throughALibrary(Row(
                            "Convolution", {CV_32FC1},
                            [](const GpuMat& src, const GpuMat& dst, cuda::Stream& stream) {
                                warpcv::createConvolution()->convolve(src, cornerOf(src), dst, true,
                                                                      stream);
                            },
                            correlationOf))
            .set(&Operation::nans, Operation::Nans::AffectEveryResult),
    };
    for (Row& row : rows)
        row.within(1e-5).withOneKernel().refusing({CV_8UC1, CV_32FC3});
    return {rows.begin(), rows.end()};
}

} // namespace support
