// SPDX-License-Identifier: Apache-2.0
#include "support/checks.hpp"

#include "support/backend.hpp"

#include <cmath>
#include <cstring>

namespace support {
namespace {

using cv::Mat;
using testing::AssertionFailure;
using testing::AssertionResult;
using testing::AssertionSuccess;

Mat flattened(const Mat& values)
{
    const int count = static_cast<int>(values.total()) * values.channels();
    return values.clone().reshape(1, 1, &count);
}

/// Passes if the shapes and types match and `accept(sameBits, error)` holds for every element.
template <class Accept>
AssertionResult compare(const Mat& actual, const Mat& expected, Accept accept)
{
    if (expected.empty() || actual.size != expected.size || actual.type() != expected.type())
        return AssertionFailure() << "got " << actual.size << " " << cv::typeToString(actual.type())
                                  << ", expected " << expected.size << " "
                                  << cv::typeToString(expected.type());
    const Mat got = flattened(actual);
    const Mat wanted = flattened(expected);
    cv::Mat_<double> gotValues;
    cv::Mat_<double> wantedValues;
    got.convertTo(gotValues, CV_64F);
    wanted.convertTo(wantedValues, CV_64F);
    const size_t bytes = got.elemSize();
    for (int i = 0; i < got.rows; ++i) {
        const bool sameBits = std::memcmp(got.ptr(i), wanted.ptr(i), bytes) == 0;
        if (!accept(sameBits, std::abs(gotValues(i) - wantedValues(i))))
            return AssertionFailure() << "element " << i << " of " << expected.size << " is "
                                      << gotValues(i) << ", not " << wantedValues(i);
    }
    return AssertionSuccess();
}

} // namespace

AssertionResult identical(const Mat& actual, const Mat& expected)
{
    return compare(actual, expected, [](bool sameBits, double /*error*/) { return sameBits; });
}

AssertionResult within(const Mat& actual, const Mat& expected, double tolerance)
{
    return compare(actual, expected,
                   [tolerance](bool /*sameBits*/, double error) { return error <= tolerance; });
}

AssertionResult withinRounding(const Mat& actual, const Mat& expected)
{
    if (expected.depth() == CV_16F)
        return within(actual, expected, 0.5);
    return within(actual, expected, expected.depth() == CV_32F ? 1e-3 : 1);
}

AssertionResult withinShare(const Mat& actual, const Mat& expected, double share)
{
    return within(actual, expected, share * cv::norm(expected, cv::NORM_INF));
}

AssertionResult onlyLaunchesOnce(cv::cuda::Stream& stream, const std::function<void()>& call)
{
    if (const auto graph = backend::capture(stream, call)) {
        graph->replay();
        stream.waitForCompletion();
        return AssertionResult(graph->nodes == 1) << graph->nodes << " graph nodes";
    }
    const backend::Activity did = backend::observe(call).value();
    const int others = did.allocations + did.copies + did.streamWaits + did.deviceWaits;
    return AssertionResult(did.launches == 1 && others == 0)
           << did.launches << " launches and " << others << " other calls";
}

AssertionResult refuses(const std::function<void()>& call, const std::string& cause)
{
    try {
        call();
    } catch (const cv::Exception& error) {
        if (error.func.rfind("warpcv::", 0) == 0 && error.err.find(cause) != std::string::npos)
            return AssertionSuccess();
        return AssertionFailure() << "expected '" << cause << "', got: " << error.what();
    }
    return AssertionFailure() << "nothing was thrown; expected '" << cause << "'";
}

} // namespace support
