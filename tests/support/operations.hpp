// SPDX-License-Identifier: Apache-2.0
// The table of operations that the suites in tests/generic run over.
#pragma once

#include "support/kernel_choice.hpp"

#include <gtest/gtest.h>
#include <opencv2/core/cuda.hpp>

#include <functional>
#include <string>
#include <vector>

namespace support {

struct Operation {
    /// Writes into `dst`, which has the size and type of the reference's result.
    using Run = std::function<void(const cv::cuda::GpuMat& src, const cv::cuda::GpuMat& dst,
                                   cv::cuda::Stream& stream)>;
    using Reference = std::function<cv::Mat(const cv::Mat& src)>;

    std::string name;
    std::vector<int> sourceTypes;
    Run run;
    Reference reference;

    /// Whether the result may differ from the reference by a rounding.
    bool approximate = false;

    /// A source's width and height are rounded up to multiples of this.
    cv::Size granule{1, 1};

    std::vector<int> refusedTypes{CV_64FC3, CV_8UC(5)};

    /// If not 0, the result may be off by this fraction of the reference's largest absolute value.
    double relativeTolerance = 0;

    /// The kernels to try, which must all give the same bytes.
    std::vector<KernelChoice::Overrides> kernelChoices{std::begin(KernelChoice::kEvery),
                                                       std::end(KernelChoice::kEvery)};

    /// How many kernels a call launches, or 0 for any number.
    int launches = 1;

    /// Whether it may add memory nodes to a graph.
    bool takesScratch = false;

    bool readsSource = true;

    /// Whether the call waits for the GPU, and so cannot be captured in a graph.
    bool waits = false;

    /// Whether the call has no output of its own to check, so that `run` fills `dst` by a copy.
    bool takesNoOutput = false;

    /// Whether an output may overlap the source. Unless it is refused, the result must be right.
    enum class Overlap { Taken, RefusedAtTheSameAddress, Refused } overlap = Overlap::Taken;

    /// Whether the result is a digest of a list, which starts with its length.
    bool detects = false;

    /// Whether the source is one row, as a dense tensor is.
    bool readsOneRow = false;

    /// If not 0, the result may be off by this much.
    double absoluteTolerance = 0;

    /// What a NaN in the source does.
    enum class Nans {
        AsInTheReference,
        LocallyUnspecified, ///< The results that depend on it are unspecified.
        AffectEveryResult   ///< As in a Fourier transform.
    } nans = Nans::AsInTheReference;

    /// How many times a call on the default stream waits for that stream.
    int defaultStreamWaits = 1;

    /// Converts noise, in place, into a valid source for this operation.
    std::function<void(const cv::Mat& noise)> prepareSource{};

    /// Whether an empty source has a defined result, which the call's own tests check.
    bool takesEmpty = false;

    cv::Mat randomSource(cv::RNG& random, cv::Size size, int type) const;
    /// As randomSource(), with the image from `make(size)` in place of noise.
    cv::Mat sourceOf(cv::Size size, const std::function<cv::Mat(cv::Size)>& make) const;
    testing::AssertionResult agrees(const cv::Mat& actual, const cv::Mat& expected) const;
};

// Each family's rows, from its own folder.
std::vector<Operation> algebraOperations();
std::vector<Operation> analysisOperations();
std::vector<Operation> elementwiseOperations();
std::vector<Operation> augmentOperations();
std::vector<Operation> backgroundOperations();
std::vector<Operation> blobOperations();
std::vector<Operation> colorOperations();
std::vector<Operation> cornerOperations();
std::vector<Operation> drawingOperations();
std::vector<Operation> edgeOperations();
std::vector<Operation> featureOperations();
std::vector<Operation> flowOperations();
std::vector<Operation> frameOperations();
std::vector<Operation> matchingOperations();
std::vector<Operation> filterOperations();
std::vector<Operation> histogramOperations();
std::vector<Operation> houghOperations();
std::vector<Operation> jpegOperations();
std::vector<Operation> layoutOperations();
std::vector<Operation> postprocessOperations();
std::vector<Operation> reduceOperations();
std::vector<Operation> shapeOperations();
std::vector<Operation> smoothingOperations();
std::vector<Operation> stereoOperations();
std::vector<Operation> warpingOperations();

std::vector<Operation> joined(const std::vector<std::vector<Operation>>& lists);

/// Builds a new table, which shares no filters, plans or lookup tables with any other.
std::vector<Operation> newOperations();

/// The table that all tests share.
const std::vector<Operation>& operations();

/// Base of a suite that runs for every operation.
class OperationTest : public testing::TestWithParam<Operation> {
protected:
    static const Operation& operation() { return GetParam(); }
};

inline std::ostream& operator<<(std::ostream& out, const Operation& operation)
{
    return out << operation.name;
}

} // namespace support

#define INSTANTIATE_FOR_EVERY_OPERATION(Suite)                                                     \
    INSTANTIATE_TEST_SUITE_P(Generic, Suite, testing::ValuesIn(support::operations()),             \
                             testing::PrintToStringParamName())
