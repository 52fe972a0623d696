// SPDX-License-Identifier: Apache-2.0
// The front ends of warpAffine, warpPerspective, remap, rotate and the map builders.
#include "arguments/element_images.hpp"
#include "opencv2/warpcv/warping.hpp"
#include "warping/steps.hpp"
#include "warping/warp/exact_rotations.hpp"
#include "warping/warp/warp_launch.hpp"

#include <algorithm>
#include <cfloat>
#include <cmath>

#if CV_VERSION_MAJOR >= 5
#include <opencv2/geometry.hpp>
#endif

namespace cv::warpcv {
namespace {

using detail::anyOf;
using device::Positions;

template <class Values>
bool areFiniteFloats(const Values& values)
{
    return std::all_of(std::begin(values.val), std::end(values.val),
                       [](double value) { return std::abs(value) <= FLT_MAX; });
}

/// Returns the output-to-source matrix. It inverts in the matrix's own precision, as cv::cuda does.
Matx33d matrixToSource(const detail::Caller& caller, Positions::Kind kind, InputArray matrix,
                       bool isInverse)
{
    const int rows = kind == Positions::Kind::Affine ? 2 : 3;
    if (matrix.isGpuMat())
        caller.fail(Error::StsBadArg, "M is a GpuMat; it must be a host array");
    Mat given = matrix.getMat();
    if (given.rows != rows || given.cols != 3 || given.channels() != 1)
        caller.fail(Error::StsBadSize,
                    cv::format("M must have %d rows, 3 columns and 1 channel", rows));
    if (given.depth() != CV_32F && given.depth() != CV_64F)
        given.convertTo(given, CV_64F);

    Matx33d inverse = Matx33d::eye();
    Mat used(rows, 3, CV_64F, inverse.val);
    given.convertTo(used, CV_64F);
    if (areFiniteFloats(inverse) && !isInverse) {
        Mat inverted;
        if (rows == 2)
            cv::invertAffineTransform(given, inverted);
        else
            cv::invert(given, inverted);
        inverted.convertTo(used, CV_64F);
    }
    if (!areFiniteFloats(inverse))
        caller.fail(Error::StsOutOfRange, "M and its inverse must hold finite floats");
    return inverse;
}

Positions positionsOf(Positions::Kind kind, const Matx33d& toSource)
{
    Positions positions{kind, {}, {}, sizeof(float), false, Positions::Coding::Floats};
    std::copy_n(Matx33f(toSource).val, 9, positions.matrix);
    return positions;
}

void queueWarp(const detail::Call& call, const GpuMat& src, const GpuMat& dst,
               const Positions& positions, const detail::WarpSampling& sampling, bool asNpp)
{
    constexpr int kTaps[] = {1, 2, 4, 2}; // As on the CPU, INTER_AREA means INTER_LINEAR.
    detail::WarpLaunch launch{};
    launch.taps = kTaps[sampling.interpolation];
    launch.depth = src.depth();
    launch.stream = call.stream();
    launch.job.src = detail::viewOf(src);
    launch.job.dst = detail::viewOf(dst);
    launch.job.positions = positions;
    launch.job.channels = src.channels();
    launch.job.border = sampling.border;
    launch.job.asNpp = asNpp;
    std::copy_n(Scalar_<float>(sampling.borderValue).val, 4, launch.job.borderValue);
    if (!detail::planGather(launch, detail::deviceFacts()))
        call.check(detail::launchGenericWarp(launch));
    else if (launch.depth == CV_8U)
        call.check(detail::launchByteWarp(launch));
    else if (launch.depth == CV_16U)
        call.check(detail::launchWordWarp(launch));
    else if (launch.depth == CV_16S)
        call.check(detail::launchShortWarp(launch));
    else if (launch.depth == CV_16F)
        call.check(detail::launchHalfWarp(launch));
    else
        call.check(detail::launchFloatWarp(launch));
}

/// The argument checks and output handling that all the warps share.
class Warp {
public:
    Warp(detail::Call& call, InputArray src, int interpolation, int borderMode,
         const Scalar& borderValue)
        : call_(call), source_(call, src)
    {
        source_.requireType(anyOf(CV_8U, CV_16U, CV_16S, CV_16F, CV_32S, CV_32F),
                            anyOf(1, 2, 3, 4));
        if (interpolation < INTER_NEAREST || interpolation > INTER_AREA)
            call.fail(Error::StsBadFlag,
                      cv::format("interpolation is %d; it must be INTER_NEAREST, INTER_LINEAR or "
                                 "INTER_CUBIC",
                                 interpolation));
        sampling_ = {interpolation, detail::checkedBorder(call, borderMode, "borderMode"),
                     borderValue};
    }

    Size outputSize(Size dsize) const { return dsize == Size() ? source_->size() : dsize; }

    /// Creates the output. The caller must keep any maps apart from it.
    const cuda::GpuMat& prepare(OutputArray dst, Size dsize)
    {
        return target_.emplace(call_, dst, outputSize(dsize), source_->type()).device();
    }

    const cuda::GpuMat& source() const { return *source_; }

    /// Calls `queue(src, dst, sampling)` and commits the output.
    template <class Queue>
    void run(Queue queue)
    {
        source_.keepApartFrom(target_->device());
        queue(*source_, target_->device(), sampling_);
        target_->commit();
    }

    void runByMatrix(const Positions& positions, bool asNpp = false)
    {
        run([&](const GpuMat& src, const GpuMat& dst, const detail::WarpSampling& sampling) {
            queueWarp(call_, src, dst, positions, sampling, asNpp);
        });
    }

private:
    detail::Call& call_;
    detail::Source source_;
    std::optional<detail::Target> target_;
    detail::WarpSampling sampling_{};
};

void warpByMatrix(const char* function, Positions::Kind kind, InputArray src, OutputArray dst,
                  InputArray matrix, Size dsize, int flags, int borderMode,
                  const Scalar& borderValue, const Stream& stream)
{
    detail::Call call(function, detail::handleOf(stream), detail::Recordable::Yes);
    const int interpolation = flags & ~(WARP_INVERSE_MAP | WARP_FILL_OUTLIERS);
    Warp warp(call, src, interpolation, borderMode, borderValue);
    Matx33d toSource = matrixToSource(call, kind, matrix, (flags & WARP_INVERSE_MAP) != 0);
    if (interpolation == INTER_NEAREST)
        toSource =
            detail::exactAxisAlignedForm(toSource, warp.outputSize(dsize)).value_or(toSource);
    // OpenCV's tests of cv::cuda require this error.
    if (warp.prepare(dst, dsize).data == warp.source().data && kind == Positions::Kind::Affine)
        detail::refuseOutputOverlapping(call, "src");
    warp.runByMatrix(positionsOf(kind, toSource));
}

void buildMaps(const char* function, Positions::Kind kind, InputArray matrix, bool inverse,
               Size dsize, OutputArray xmap, OutputArray ymap, const Stream& stream)
{
    detail::Call call(function, detail::handleOf(stream), detail::Recordable::Yes);
    const Matx33d given = matrixToSource(call, kind, matrix, inverse);
    // A nearest remap needs the exact matrix, but in a linear remap a small shift matters. So the
    // matrix is replaced only if its rotation part shows rounding errors.
    const Matx33d exact = detail::exactAxisAlignedForm(given, dsize).value_or(given);
    const auto rotationOf = [](const Matx33f& whole) { return whole.get_minor<3, 2>(0, 0); };
    Positions positions = positionsOf(kind, rotationOf(exact) != rotationOf(given) ? exact : given);
    const auto requireApart = [&](bool apart) {
        if (!apart)
            call.fail(Error::StsInplaceNotSupported,
                      "ymap overlaps xmap; it needs memory of its own");
    };
    // This is checked before xmap is created, which may release what it held.
    requireApart(xmap.getObj() != ymap.getObj());
    detail::checkImageTarget(call, ymap, dsize, CV_32FC1, detail::Misfit::DetachView);
    detail::Target xs(call, xmap, dsize, CV_32FC1);
    detail::Target ys(call, ymap, dsize, CV_32FC1);
    requireApart(!detail::mayOverlap(xs.device(), ys.device()));
    positions.maps[0] = detail::viewOf(xs.device());
    positions.maps[1] = detail::viewOf(ys.device());
    call.check(detail::launchBuildMaps(positions, dsize.width, dsize.height, call.stream()));
    xs.commit();
    ys.commit();
}

} // namespace

void detail::checkMaps(const Caller& caller, const GpuMat& xmap, const GpuMat& ymap)
{
    const int first = xmap.type();
    const int second = ymap.empty() ? -1 : ymap.type();
    const bool areFixedPoint =
        first == CV_16SC2 && (second == -1 || second == CV_16UC1 || second == CV_16SC1);
    if (!areFixedPoint && !(first == CV_32FC2 && second == -1) &&
        !(first == CV_32FC1 && second == CV_32FC1))
        caller.fail(Error::StsUnsupportedFormat,
                    cv::format("xmap is %s and ymap is %s; they must both be CV_32FC1, or CV_32FC2 "
                               "and empty, or CV_16SC2 and either CV_16UC1 or empty",
                               typeToString(first).c_str(),
                               second == -1 ? "empty" : typeToString(second).c_str()));
    if (second != -1 && ymap.size() != xmap.size())
        caller.fail(Error::StsUnmatchedSizes,
                    cv::format("ymap is %dx%d; it must be %dx%d, as xmap is", ymap.cols, ymap.rows,
                               xmap.cols, xmap.rows));
}

Positions detail::positionsInMaps(const GpuMat& xmap, const GpuMat& ymap)
{
    using Coding = Positions::Coding;
    Positions positions{Positions::Kind::Maps,
                        {},
                        {viewOf(xmap), viewOf(ymap)},
                        static_cast<int>(xmap.elemSize()),
                        false,
                        Coding::Floats};
    if (xmap.type() == CV_32FC2)
        positions.maps[1] = {xmap.data + sizeof(float), positions.maps[0].step};
    else if (xmap.type() == CV_16SC2)
        positions.coding = ymap.empty() ? Coding::Whole : Coding::Fractions;
    return positions;
}

void detail::queueRemap(const Call& call, const GpuMat& src, const GpuMat& dst, const GpuMat& xmap,
                        const GpuMat& ymap, const WarpSampling& sampling, bool relative)
{
    Positions positions = positionsInMaps(xmap, ymap);
    positions.relative = relative;
    if (positions.coding == Positions::Coding::Fractions && sampling.interpolation == INTER_NEAREST)
        positions.coding = Positions::Coding::RoundedFractions;
    queueWarp(call, src, dst, positions, sampling, /*asNpp=*/false);
}

void warpAffine(InputArray src, OutputArray dst, InputArray M, Size dsize, int flags,
                int borderMode, Scalar borderValue, Stream& stream)
{
    warpByMatrix("warpcv::warpAffine", Positions::Kind::Affine, src, dst, M, dsize, flags,
                 borderMode, borderValue, stream);
}

void warpPerspective(InputArray src, OutputArray dst, InputArray M, Size dsize, int flags,
                     int borderMode, Scalar borderValue, Stream& stream)
{
    warpByMatrix("warpcv::warpPerspective", Positions::Kind::Perspective, src, dst, M, dsize, flags,
                 borderMode, borderValue, stream);
}

void buildWarpAffineMaps(InputArray M, bool inverse, Size dsize, OutputArray xmap, OutputArray ymap,
                         Stream& stream)
{
    buildMaps("warpcv::buildWarpAffineMaps", Positions::Kind::Affine, M, inverse, dsize, xmap, ymap,
              stream);
}

void buildWarpPerspectiveMaps(InputArray M, bool inverse, Size dsize, OutputArray xmap,
                              OutputArray ymap, Stream& stream)
{
    buildMaps("warpcv::buildWarpPerspectiveMaps", Positions::Kind::Perspective, M, inverse, dsize,
              xmap, ymap, stream);
}

void rotate(InputArray src, OutputArray dst, Size dsize, double angle, double xShift, double yShift,
            int interpolation, Stream& stream)
{
    detail::Call call("warpcv::rotate", detail::handleOf(stream), detail::Recordable::Yes);
    Warp warp(call, src, interpolation, BORDER_REPLICATE, Scalar());
    const double cosine = std::cos(angle * CV_PI / 180);
    const double sine = std::sin(angle * CV_PI / 180);
    const double rounding = interpolation == INTER_NEAREST ? 0.5 : 0;
    const Matx23d inverse(cosine, -sine, sine * yShift - cosine * xShift + rounding, sine, cosine,
                          -sine * xShift - cosine * yShift + rounding);
    if (!areFiniteFloats(inverse))
        call.fail(Error::StsOutOfRange, "angle, xShift and yShift must be finite floats");
    warp.prepare(dst, dsize);
    constexpr auto kAffine = Positions::Kind::Affine;
    warp.runByMatrix(positionsOf(kAffine, matrixToSource(call, kAffine, inverse, true)),
                     /*asNpp=*/true);
}

void remap(InputArray src, OutputArray dst, InputArray xmap, InputArray ymap, int interpolation,
           int borderMode, Scalar borderValue, Stream& stream)
{
    detail::Call call("warpcv::remap", detail::handleOf(stream), detail::Recordable::Yes);
    Warp warp(call, src, interpolation & ~WARP_RELATIVE_MAP, borderMode, borderValue);
    detail::Source xs(call, xmap, "xmap");
    std::optional<detail::Source> ys;
    if (!ymap.empty())
        ys.emplace(call, ymap, "ymap");
    const auto second = [&] { return ys ? **ys : GpuMat(); };
    detail::checkMaps(call, *xs, second());
    const cuda::GpuMat& output = warp.prepare(dst, xs->size());
    xs.keepApartFrom(output);
    if (ys)
        ys->keepApartFrom(output);
    warp.run([&](const GpuMat& from, const GpuMat& to, const detail::WarpSampling& sampling) {
        detail::queueRemap(call, from, to, *xs, second(), sampling,
                           (interpolation & WARP_RELATIVE_MAP) != 0);
    });
}

} // namespace cv::warpcv
