// SPDX-License-Identifier: Apache-2.0
#include "support/operation_rows.hpp"

#include "arithm/elementwise/reference.hpp"

#include <opencv2/warpcv.hpp>

#include <mutex>

namespace support {
namespace {

using namespace cv;
using cuda::GpuMat;
using Types = std::vector<int>;

Row ofTwo(const char* name, const Types& types, Operation::Run run, const Formula& formula,
          int depth = -1)
{
    return Row(name, types, std::move(run),
               REFERENCE(
                   evaluate(formula, part(src, 0), part(src, 1), depth < 0 ? src.depth() : depth)))
        .ofParts(2);
}

Row withConstant(const char* name, const Types& types, Operation::Run run, const Formula& formula,
                 const Scalar& constant)
{
    return Row(name, types, std::move(run),
               REFERENCE(evaluate(formula, src, filledLike(src, constant), src.depth())))
        .refusing({CV_8UC(5)});
}

Row ofOne(const char* name, const Types& types, Operation::Run run, const Formula& formula)
{
    return {name, types, std::move(run), REFERENCE(evaluate(formula, src))};
}

std::vector<Operation> arithmetic()
{
    using namespace formulas;
    const Scalar k(3, 100, 41, 7);
    const auto weighted = [](double a, double b) { return 0.75 * a - 0.5 * b + 3; };
    return {
        ofTwo("add", {CV_8UC3, CV_16SC1, CV_32FC1, CV_64FC1},
              RUN(add, part(src, 0), part(src, 1), dst, noArray(), -1), formulas::sum),
        ofTwo("subtractInto16S", {CV_8UC1},
              RUN(subtract, part(src, 0), part(src, 1), dst, noArray(), CV_16S), difference,
              CV_16S),
        ofTwo("multiply", {CV_8UC1, CV_32SC1},
              RUN(multiply, part(src, 0), part(src, 1), dst, 1.0 / 256, -1),
              [](double a, double b) { return a * b / 256; }),
        ofTwo("divide", {CV_32FC1}, RUN(divide, part(src, 0), part(src, 1), dst, 1, -1), quotient),
        ofTwo("absdiff", {CV_8UC1}, RUN(absdiff, part(src, 0), part(src, 1), dst), distance),
        ofTwo("addWeighted", {CV_8UC3},
              RUN(addWeighted, part(src, 0), 0.75, part(src, 1), -0.5, 3, dst, -1), weighted),
        ofTwo("scaleAdd", {CV_16UC1}, RUN(scaleAdd, part(src, 0), 0.5, part(src, 1), dst),
              [](double a, double b) { return a / 2 + b; }),
        withConstant("addWithScalar", {CV_8UC3, CV_16FC2},
                     RUN(addWithScalar, src, k, dst, noArray(), -1), formulas::sum, k),
        withConstant("subtractWithScalar", {CV_32FC3},
                     RUN(subtractWithScalar, src, k, dst, noArray(), -1), difference, k),
        withConstant("multiplyWithScalar", {CV_8UC4}, RUN(multiplyWithScalar, src, k, dst, 1, -1),
                     product, k),
        withConstant("divideWithScalar", {CV_32FC3}, RUN(divideWithScalar, src, k, dst, 1, -1),
                     quotient, k),
        withConstant("absdiffWithScalar", {CV_64FC3}, RUN(absdiffWithScalar, src, k, dst), distance,
                     k),
        ofOne("abs", {CV_8SC1}, RUN(abs, src, dst), distance),
        ofOne("sqr", {CV_32FC1}, RUN(sqr, src, dst), [](double a, double) { return a * a; }),
        ofOne("sqrt", {CV_16UC1}, RUN(sqrt, src, dst),
              [](double a, double) { return std::trunc(std::sqrt(a)); }),
        ofOne("exp", {CV_8SC1}, RUN(exp, src, dst), [](double a, double) { return std::exp(a); }),
        ofOne("log", {CV_8UC1}, RUN(log, src, dst),
              [](double a, double) { return std::trunc(std::log(a)); }),
        ofOne("pow", {CV_32FC1}, RUN(pow, src, 3, dst), [](double a, double) { return a * a * a; })
            .within(1e-6),
    };
}

std::vector<Operation> comparisons()
{
    using namespace formulas;
    const Scalar k(3, 100, 41, 7);
    const Scalar upper(250, 200, 255, 300);
    return {
        ofTwo("compare", {CV_8UC1, CV_32FC1}, RUN(compare, part(src, 0), part(src, 1), dst, CMP_GT),
              relation(CMP_GT), CV_8U),
        ofTwo("min", {CV_8UC1}, RUN(min, part(src, 0), part(src, 1), dst), least),
        ofTwo("max", {CV_32FC1}, RUN(max, part(src, 0), part(src, 1), dst), greatest),
        withConstant("compareWithScalar", {CV_8UC3}, RUN(compareWithScalar, src, k, dst, CMP_LE),
                     relation(CMP_LE), k),
        withConstant("minWithScalar", {CV_16SC3}, RUN(minWithScalar, src, k, dst), least, k),
        withConstant("maxWithScalar", {CV_8UC2}, RUN(maxWithScalar, src, k, dst), greatest, k),
        Row("threshold", {CV_8UC3, CV_32FC1}, RUN(threshold, src, dst, 90.5, 200, THRESH_TRUNC),
            ON_CPU(threshold, src, dst, 90.5, 200, THRESH_TRUNC))
            .set(&Operation::nans, Operation::Nans::LocallyUnspecified),
        Row("inRange", {CV_8UC3, CV_32FC1}, RUN(inRange, src, k, upper, dst),
            ON_CPU(inRange, src, k, upper, dst))
            .withOneKernel()
            .refusing({CV_8UC(5)}),
    };
}

Row onBits(const char* name, const Types& types, Operation::Run run, Operation::Reference reference)
{
    return Row(name, types, std::move(run), std::move(reference)).withOneKernel();
}

Operation lookingUp()
{
    Mat entries(1, 256, CV_8UC3);
    RNG(4).fill(entries, RNG::UNIFORM, 0, 256);
    // The table is made when it is first needed, since the list of rows is also made with no GPU.
    const auto table = [entries, once = std::make_shared<std::once_flag>(),
                        made = std::make_shared<Ptr<cuda::LookUpTable>>()] {
        std::call_once(*once, [&] { *made = warpcv::createLookUpTable(entries); });
        return *made;
    };
    return onBits(
               "LookUpTable", {CV_8UC3},
               [table](const GpuMat& src, const GpuMat& dst, cuda::Stream& stream) {
                   table()->transform(src, dst, stream);
               },
               [entries, table](const Mat& src) {
                   table();
                   Mat dst;
                   LUT(src, entries, dst);
                   return dst;
               })
        .refusing({CV_16UC3, CV_8UC4});
}

std::vector<Operation> bitsAndCopies()
{
    const Scalar k(3, 100, 41, 7);
    const auto shifted = [](double a, double bits) {
        return std::floor(std::ldexp(a, static_cast<int>(bits)));
    };
    return {
        onBits("bitwise_not", {CV_8UC1}, RUN(bitwise_not, src, dst, noArray()),
               ON_CPU(bitwise_not, src, dst)),
        onBits("bitwise_and", {CV_8UC1},
               RUN(bitwise_and, part(src, 0), part(src, 1), dst, noArray()),
               REFERENCE(part(src, 0) & part(src, 1)))
            .ofParts(2),
        onBits("bitwise_or", {CV_16UC1},
               RUN(bitwise_or, part(src, 0), part(src, 1), dst, noArray()),
               REFERENCE(part(src, 0) | part(src, 1)))
            .ofParts(2),
        onBits("bitwise_xor", {CV_32SC1},
               RUN(bitwise_xor, part(src, 0), part(src, 1), dst, noArray()),
               REFERENCE(part(src, 0) ^ part(src, 1)))
            .ofParts(2),
        onBits("bitwise_and_with_scalar", {CV_8UC3},
               RUN(bitwise_and_with_scalar, src, k, dst, noArray()), REFERENCE(src & k)),
        onBits("bitwise_or_with_scalar", {CV_16SC3},
               RUN(bitwise_or_with_scalar, src, k, dst, noArray()), REFERENCE(src | k)),
        onBits("bitwise_xor_with_scalar", {CV_32SC2},
               RUN(bitwise_xor_with_scalar, src, k, dst, noArray()), REFERENCE(src ^ k)),
        ofOne("lshift", {CV_8UC1}, RUN(lshift, src, Scalar(3), dst),
              [](double a, double) { return std::fmod(8 * a, 256); })
            .withOneKernel()
            .refusing({CV_32FC1}),
        withConstant("rshift", {CV_16SC3}, RUN(rshift, src, Scalar_<int>(1, 0, 9), dst), shifted,
                     {-1, 0, -9})
            .withOneKernel(),
        Row("convertTo", {CV_8UC3, CV_32FC1}, RUN(convertTo, src, dst, CV_16F, 0.25, 2),
            REFERENCE(inDepth(inDoubles(src) / 4 + Scalar::all(2), CV_16F))),
        onBits("copyTo", {CV_8UC1}, RUN(copyTo, src, dst), REFERENCE(src.clone())),
        onBits("setTo", {CV_8UC3, CV_64FC3}, RUN(setTo, dst, k),
               REFERENCE(Mat(src.size(), src.type(), k)))
            .set(&Operation::readsSource, false),
        lookingUp(),
    };
}

Mat channel(const Mat& pairs, int index)
{
    Mat plane;
    extractChannel(pairs, plane, index);
    return plane;
}

std::vector<Operation> polar()
{
    const Formula length = [](double x, double y) { return std::hypot(x, y); };
    const Formula angle = [](double x, double y) {
        return std::atan2(y, x) + (y < 0 ? CV_2PI : 0);
    };
    const Formula across = [](double r, double degrees) {
        return r * std::cos(degrees * CV_PI / 180);
    };
    const Formula down = [](double r, double degrees) {
        return r * std::sin(degrees * CV_PI / 180);
    };
    const auto ofPairs = [](const Formula& formula, const Mat& pairs) {
        return evaluate(formula, channel(pairs, 0), channel(pairs, 1), pairs.depth());
    };
    const auto ofHalves = [](const Formula& formula, const Mat& src) {
        return evaluate(formula, part(src, 0), part(src, 1), src.depth());
    };
    std::vector<Row> rows{
        ofTwo("magnitude", {CV_32FC1}, RUN(magnitude, part(src, 0), part(src, 1), dst), length),
        Row("magnitudeSqr", {CV_32FC2}, RUN(magnitudeSqr, src, dst),
            REFERENCE(ofPairs([](double x, double y) { return x * x + y * y; }, src))),
        ofTwo("phase", {CV_64FC1}, RUN(phase, part(src, 0), part(src, 1), dst, false), angle),
        Row("cartToPolar", {CV_32FC2}, RUN(cartToPolar, src, part(dst, 0), part(dst, 1), false),
            REFERENCE(stacked({ofPairs(length, src), ofPairs(angle, src)}))),
        Row("polarToCart", {CV_32FC1}, RUN(polarToCart, part(src, 0), part(src, 1), dst, true),
            [=](const Mat& src) {
                Mat pairs;
                merge(std::vector<Mat>{ofHalves(across, src), ofHalves(down, src)}, pairs);
                return pairs;
            })
            .ofParts(2),
    };
    for (Row& row : rows)
        row.within(2e-6).withOneKernel().refusing({CV_8UC1});
    return {rows.begin(), rows.end()};
}

} // namespace

std::vector<Operation> elementwiseOperations()
{
    return joined({arithmetic(), comparisons(), bitsAndCopies(), polar()});
}

} // namespace support
