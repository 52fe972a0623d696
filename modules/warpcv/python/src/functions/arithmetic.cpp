// SPDX-License-Identifier: Apache-2.0
// The per-element, layout and algebra functions.
#include "define.hpp"
#include "functions/functions.hpp"
#include "opencv2/warpcv/algebra.hpp"
#include "opencv2/warpcv/arithm.hpp"
#include "opencv2/warpcv/layout.hpp"

namespace cv::warpcv::python {
namespace {

/// `Operand` is the type of `src2`: an image or a Scalar.
template <class Operand, class... Parameter, class... Annotation>
void defineBinary(nb::module_& module, const char* name,
                  void (*function)(Src, Operand, Dst, Parameter...), const Annotation&... rest)
{
    define(module, name, function, "src1"_a, "src2"_a, "dst"_a, rest...);
}

void bindBinary(nb::module_& module)
{
    const auto mask = "mask"_a = nb::none();
    const auto scale = "scale"_a = 1.0;
    const AsType dtype{"dtype"_a = -1};
    defineBinary(module, "add", add, mask, dtype);
    defineBinary(module, "addWithScalar", addWithScalar, mask, dtype);
    defineBinary(module, "subtract", subtract, mask, dtype);
    defineBinary(module, "subtractWithScalar", subtractWithScalar, mask, dtype);
    defineBinary(module, "multiply", multiply, scale, dtype);
    defineBinary(module, "multiplyWithScalar", multiplyWithScalar, scale, dtype);
    defineBinary(module, "divide", divide, scale, dtype);
    defineBinary(module, "divideWithScalar", divideWithScalar, scale, dtype);
    defineBinary(module, "absdiff", absdiff);
    defineBinary(module, "absdiffWithScalar", absdiffWithScalar);
    defineBinary(module, "compare", compare, "cmpop"_a);
    defineBinary(module, "compareWithScalar", compareWithScalar, "cmpop"_a);
    defineBinary(module, "min", min);
    defineBinary(module, "minWithScalar", minWithScalar);
    defineBinary(module, "max", max);
    defineBinary(module, "maxWithScalar", maxWithScalar);
    defineBinary(module, "bitwise_and", bitwise_and, mask);
    defineBinary(module, "bitwise_and_with_scalar", bitwise_and_with_scalar, mask);
    defineBinary(module, "bitwise_or", bitwise_or, mask);
    defineBinary(module, "bitwise_or_with_scalar", bitwise_or_with_scalar, mask);
    defineBinary(module, "bitwise_xor", bitwise_xor, mask);
    defineBinary(module, "bitwise_xor_with_scalar", bitwise_xor_with_scalar, mask);
    define(module, "addWeighted", addWeighted, "src1"_a, "alpha"_a, "src2"_a, "beta"_a, "gamma"_a,
           "dst"_a, dtype);
    define(module, "scaleAdd", scaleAdd, "src1"_a, "alpha"_a, "src2"_a, "dst"_a);
}

void bindUnary(nb::module_& module)
{
    const auto src = "src"_a;
    const auto dst = "dst"_a;
    const auto mask = "mask"_a = nb::none();
    define(module, "abs", abs, src, dst);
    define(module, "sqr", sqr, src, dst);
    define(module, "sqrt", sqrt, src, dst);
    define(module, "exp", exp, src, dst);
    define(module, "log", log, src, dst);
    define(module, "pow", pow, src, "power"_a, dst);
    define(module, "threshold", threshold, src, dst, "thresh"_a, "maxval"_a, "type"_a);
    define(module, "inRange", inRange, src, "lowerb"_a, "upperb"_a, dst);
    define(module, "bitwise_not", bitwise_not, src, dst, mask);
    define(module, "lshift", with<Src, Scalar, Dst, OnStream>(lshift), src, "val"_a, dst);
    define(module, "rshift", with<Src, Scalar, Dst, OnStream>(rshift), src, "val"_a, dst);
    define(module, "convertTo", with<Src, Dst, int, double, double, OnStream>(convertTo), src, dst,
           AsType{"rtype"_a}, "alpha"_a = 1.0, "beta"_a = 0.0);
    define(module, "setTo", with<InputOutputArray, Scalar, Src, OnStream>(setTo), "image"_a,
           "value"_a, mask);
    define(module, "copyTo", with<Src, Dst, Src, OnStream>(copyTo), src, dst, mask);

    nb::class_<LookUpTable, Algorithm> table(module, "LookUpTable", documentationOf("LookUpTable"));
    define(table, "transform", &LookUpTable::transform, src, dst);
    define(
        module, "createLookUpTable",
        +[](Src lut) {
            // The table would share a GpuMat's memory, which another library may free.
            const bool isForeign = lut.isGpuMat() && lut.getGpuMat().refcount == nullptr;
            return isForeign ? createLookUpTable(lut.getGpuMat().clone()) : createLookUpTable(lut);
        },
        "lut"_a);
}

void bindPolar(nb::module_& module)
{
    const auto x = "x"_a;
    const auto y = "y"_a;
    const auto xy = "xy"_a;
    const auto length = "magnitude"_a;
    const auto angle = "angle"_a;
    const auto degrees = "angleInDegrees"_a = false;
    define(module, "magnitude", with<Src, Src, Dst, OnStream>(magnitude), x, y, length);
    define(module, "magnitude", with<Src, Dst, OnStream>(magnitude), xy, length);
    define(module, "magnitudeSqr", with<Src, Src, Dst, OnStream>(magnitudeSqr), x, y, length);
    define(module, "magnitudeSqr", with<Src, Dst, OnStream>(magnitudeSqr), xy, length);
    define(module, "phase", with<Src, Src, Dst, bool, OnStream>(phase), x, y, angle, degrees);
    define(module, "phase", with<Src, Dst, bool, OnStream>(phase), xy, angle, degrees);
    define(module, "cartToPolar", with<Src, Src, Dst, Dst, bool, OnStream>(cartToPolar), x, y,
           length, angle, degrees);
    define(module, "cartToPolar", with<Src, Dst, Dst, bool, OnStream>(cartToPolar), xy, length,
           angle, degrees);
    define(module, "cartToPolar", with<Src, Dst, bool, OnStream>(cartToPolar), xy,
           "magnitudeAngle"_a, degrees);
    define(module, "polarToCart", with<Src, Src, Dst, Dst, bool, OnStream>(polarToCart),
           "magnitude"_a.none(), angle, x, y, degrees);
    define(module, "polarToCart", with<Src, Src, Dst, bool, OnStream>(polarToCart),
           "magnitude"_a.none(), angle, xy, degrees);
    define(module, "polarToCart", with<Src, Dst, bool, OnStream>(polarToCart), "magnitudeAngle"_a,
           xy, degrees);
}

nb::any mergeImages(const ListArgument& src, const ArrayArgument& dst, const StreamArgument& stream)
{
    Call call(stream, {src.object, dst.object});
    const InputList planes(call, src.object);
    const std::vector<cuda::GpuMat> sources = planes.gpuMats();
    OutputImage output(call, dst.object, planes.images().empty() ? Form() : planes.forms().front());
    call.run([&](cuda::Stream& on) { merge(sources, output.select(0), on); });
    return call.returning(output.finish());
}

ResultList splitImage(const ArrayArgument& src, const ListArgument& dst,
                      const StreamArgument& stream)
{
    Call call(stream, {src.object, dst.object});
    InputImage input(call, src.object);
    const cuda::GpuMat image = input.single();
    OutputList planes(call, dst.object, std::vector(image.channels(), input.form()));
    call.run([&](cuda::Stream& on) { split(image, planes.images(), on); });
    return planes.finish();
}

void bindLayout(nb::module_& module)
{
    const auto src = "src"_a;
    const auto dst = "dst"_a;
    const auto stream = "stream"_a = nb::none();
    module.def("merge", mergeImages, src, dst = nb::none(), stream, documentationOf("merge"));
    module.def("split", splitImage, src, dst = nb::none(), stream, documentationOf("split"));
    define(module, "transpose", transpose, "src1"_a, dst);
    define(module, "flip", flip, src, dst, "flipCode"_a);
    define(module, "copyMakeBorder", copyMakeBorder, src, dst, "top"_a, "bottom"_a, "left"_a,
           "right"_a, "borderType"_a, "value"_a = 0);
}

void bindAlgebra(nb::module_& module)
{
    const auto conjugate = "conjB"_a = false;
    define(module, "gemm", gemm, "src1"_a, "src2"_a, "alpha"_a, "src3"_a.none(), "beta"_a, "dst"_a,
           "flags"_a = 0);
    defineBinary(module, "mulSpectrums", mulSpectrums, "flags"_a, conjugate);
    defineBinary(module, "mulAndScaleSpectrums", mulAndScaleSpectrums, "flags"_a, "scale"_a,
                 conjugate);
    define(module, "dft", dft, "src"_a, "dst"_a, "dft_size"_a, "flags"_a = 0);

    nb::class_<DFT, Algorithm> transform(module, "DFT", documentationOf("DFT"));
    define(transform, "compute", &DFT::compute, "image"_a, "result"_a);
    define(module, "createDFT", createDFT, "dft_size"_a, "flags"_a);

    nb::class_<Convolution, Algorithm> convolution(module, "Convolution",
                                                   documentationOf("Convolution"));
    define(convolution, "convolve", &Convolution::convolve, "image"_a, "templ"_a, "result"_a,
           "ccorr"_a = false);
    define(module, "createConvolution", createConvolution, "user_block_size"_a = Size());
}

} // namespace

void bindArithmetic(nb::module_& module)
{
    for (const auto bind : {bindBinary, bindUnary, bindPolar, bindLayout, bindAlgebra})
        bind(module);
}

} // namespace cv::warpcv::python
