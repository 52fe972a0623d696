// SPDX-License-Identifier: Apache-2.0
// Binds a function from its C++ signature, with the arguments that cv2 would give it: first those
// that are required, then the outputs, which are optional and are returned, and then the rest.
#pragma once

#include "arrays/images.hpp"
#include "casters.hpp"
#include "documentation.hpp"

#include <nanobind/stl/shared_ptr.h>

#include <functional>
#include <tuple>

namespace cv::warpcv::python {

using namespace nb::literals;

/// Marks the annotation of an int that is a type, such as CV_8UC3.
template <class Annotation>
struct AsType {
    Annotation annotation;
};
template <class Annotation>
AsType(Annotation) -> AsType<Annotation>;

/// Marks the annotation of an InputArray that is a small matrix on the host. It is copied, so the
/// call need not wait, and it has no say in the kind of the results.
template <class Annotation>
struct AsMatrix {
    Annotation annotation;
};
template <class Annotation>
AsMatrix(Annotation) -> AsMatrix<Annotation>;

struct In : ArrayArgument {
    const _InputArray* array = nullptr;
};

struct Out : ArrayArgument {
    const _InputOutputArray* array = nullptr;
};

/// The arrays of one call, and the loop over the images of a batch.
class ImageFunctionCall {
public:
    void add(In& input) { inputs_.at(inputCount_++) = &input; }
    void add(Out& output) { outputs_.at(outputCount_++) = &output; }
    void add(StreamArgument& stream) { stream_ = stream; }
    void add(StreamObject& stream) { stream_ = stream; }
    template <class Other>
    void add(Other& /*other*/)
    {
    }

    /// Returns None, the one output, or a tuple of the outputs. A function that has no stream
    /// argument runs on the default stream.
    nb::object run(bool hasStream, bool takesBatch, const std::function<void(cuda::Stream&)>& work);

private:
    static constexpr size_t kMaxInputs = 4, kMaxOutputs = 3;

    std::array<In*, kMaxInputs> inputs_{};
    std::array<Out*, kMaxOutputs> outputs_{};
    size_t inputCount_ = 0, outputCount_ = 0;
    StreamArgument stream_;
};

namespace signature {

template <class Annotation>
inline constexpr bool kHasDefault = nb::detail::arg_traits<Annotation>::has_default;
template <class Annotation>
inline constexpr bool kHasDefault<AsType<Annotation>> = kHasDefault<Annotation>;

/// The type that Python's argument is converted to.
template <class Parameter, class Annotation>
auto argumentFor()
{
    using Value = std::decay_t<Parameter>;
    if constexpr (std::is_same_v<Value, _InputArray>)
        return std::conditional_t<nb::detail::arg_traits<Annotation>::is_arg, In, Mat>();
    else if constexpr (std::is_base_of_v<_OutputArray, Value>)
        return Out();
    else if constexpr (std::is_same_v<Value, cuda::Stream>)
        return std::conditional_t<kHasDefault<Annotation>, StreamArgument, StreamObject>();
    else if constexpr (std::is_same_v<Value, bool>)
        return Flag();
    else if constexpr (!nb::detail::arg_traits<Annotation>::is_arg)
        return TypeCode();
    else if constexpr (std::is_enum_v<Value>)
        return 0;
    else
        return Value();
}

template <class Parameter, class Argument>
decltype(auto) valueOf(Argument& argument, cuda::Stream& stream)
{
    if constexpr (std::is_base_of_v<ArrayArgument, Argument>)
        return *argument.array;
    else if constexpr (std::is_base_of_v<StreamArgument, Argument>)
        return (stream);
    else if constexpr (std::is_enum_v<Parameter>)
        return static_cast<Parameter>(argument);
    else
        return (argument);
}

template <class Parameter, class Annotation>
auto annotationFor(const Annotation& annotation)
{
    if constexpr (!nb::detail::arg_traits<Annotation>::is_arg)
        return annotation.annotation;
    else if constexpr (std::is_same_v<Parameter, OutputArray>)
        return annotation = nb::none();
    else
        return annotation;
}

/// A function's result as Python gets it.
template <class Value>
Value resultOf(Value value)
{
    return value;
}
template <class Object>
std::shared_ptr<Object> resultOf(Ptr<Object> pointer)
{
    return std::move(pointer);
}

/// `places` has 0 for a required argument, 1 for an output and 2 for the rest. The result has the
/// index in C++ of each argument in Python.
template <size_t Count>
constexpr std::array<size_t, Count> sortedByPlace(const std::array<int, Count>& places)
{
    std::array<size_t, Count> order{};
    size_t next = 0;
    for (int place = 0; place <= 2; ++place) {
        for (size_t index = 0; index < Count; ++index) {
            if (places[index] == place)
                order[next++] = index;
        }
    }
    return order;
}

template <size_t Count>
constexpr size_t positionOf(size_t index, const std::array<size_t, Count>& order)
{
    size_t position = 0;
    while (order[position] != index)
        ++position;
    return position;
}

template <class Result, class Selves, class Parameters, class Annotations, class Indices>
struct Definition;

/// `Self` is a method's class, or nothing.
template <class Result, class... Self, class... Parameter, class... Annotation, size_t... Index>
struct Definition<Result, std::tuple<Self...>, std::tuple<Parameter...>, std::tuple<Annotation...>,
                  std::index_sequence<Index...>> {
    static constexpr auto kOrder = sortedByPlace<sizeof...(Index)>(
        {(std::is_same_v<Parameter, OutputArray> ? 1 : 2 * int{kHasDefault<Annotation>})...});
    static constexpr bool kHasOutputs = (std::is_same_v<Parameter, OutputArray> || ...);
    static constexpr bool kHasStream = (std::is_same_v<Parameter, cuda::Stream&> || ...);

    using Arguments = std::tuple<decltype(argumentFor<Parameter, Annotation>())...>;

    template <class Scope, class Function>
    static void addTo(Scope& scope, const char* name, Function function,
                      const Annotation&... annotations)
    {
        const std::tuple inCppOrder{annotationFor<Parameter>(annotations)...};
        scope.def(
            name,
            [function](Self&... self, std::tuple_element_t<kOrder[Index], Arguments>&... given) {
                [[maybe_unused]] const auto arguments = std::tie(given...);
                return invoke(function, self..., std::get<positionOf(Index, kOrder)>(arguments)...);
            },
            std::get<kOrder[Index]>(inCppOrder)..., documentationOf(scope, name));
    }

    template <class Function>
    static auto invoke(Function function, Self&... self,
                       std::tuple_element_t<Index, Arguments>&... arguments)
    {
        ImageFunctionCall call;
        (call.add(self), ...);
        (call.add(arguments), ...);
        const auto work = [&]([[maybe_unused]] cuda::Stream& stream) -> Result {
            return std::invoke(function, self..., valueOf<Parameter>(arguments, stream)...);
        };
        if constexpr (std::is_void_v<Result>) {
            return nb::borrow<nb::any>(call.run(kHasStream, true, std::cref(work)));
        } else {
            Result result{};
            const nb::object outputs = call.run(
                kHasStream, kHasOutputs, [&](cuda::Stream& stream) { result = work(stream); });
            if constexpr (kHasOutputs)
                return nb::typed<nb::tuple, Result, nb::any>(nb::make_tuple(result, outputs));
            else
                return resultOf(std::move(result));
        }
    }
};

template <class Result, class Selves, class... Parameter, class Scope, class Function,
          class... Annotation>
void add(Scope& scope, const char* name, Function function, const Annotation&... annotations)
{
    if constexpr (sizeof...(Annotation) + 1 == sizeof...(Parameter))
        add<Result, Selves, Parameter...>(scope, name, function, annotations...,
                                          "stream"_a = nb::none());
    else
        Definition<Result, Selves, std::tuple<Parameter...>, std::tuple<Annotation...>,
                   std::index_sequence_for<Parameter...>>::addTo(scope, name, function,
                                                                 annotations...);
}

} // namespace signature

/// The annotations are in the order of C++. Leave out that of a last, optional stream.
template <class Result, class... Parameter, class... Annotation>
void define(nb::module_& module, const char* name, Result (*function)(Parameter...),
            const Annotation&... annotations)
{
    signature::add<Result, std::tuple<>, Parameter...>(module, name, function, annotations...);
}

/// For a method that is given as a function of the object and the arguments. A GpuMat's method may
/// take its object as an In or an Out.
template <class Class, class... Bases, class Result, class Self, class... Parameter,
          class... Annotation>
void define(nb::class_<Class, Bases...>& type, const char* name,
            Result (*function)(Self&, Parameter...), const Annotation&... annotations)
{
    signature::add<Result, std::tuple<Self>, Parameter...>(type, name, function, annotations...);
}

template <class Class, class... Bases, class Result, class... Parameter, class... Annotation>
void define(nb::class_<Class, Bases...>& type, const char* name,
            Result (Class::*method)(Parameter...), const Annotation&... annotations)
{
    signature::add<Result, std::tuple<Class>, Parameter...>(type, name, method, annotations...);
}

template <class Class, class... Bases, class Result, class... Parameter, class... Annotation>
void define(nb::class_<Class, Bases...>& type, const char* name,
            Result (Class::*method)(Parameter...) const, const Annotation&... annotations)
{
    signature::add<Result, std::tuple<Class>, Parameter...>(type, name, method, annotations...);
}

/// Picks one of a function's overloads by its parameters.
template <class... Parameter>
inline constexpr auto& with = nb::overload_cast<Parameter...>;

// Short names for `with`.
using Src = InputArray;
using Dst = OutputArray;
using OnStream = cuda::Stream&;

/// Binds a getter and a setter that run no kernel.
template <class Class, class... Bases, class Owner, class Value>
void defineSetting(nb::class_<Class, Bases...>& type, const char* getter,
                   Value (Owner::*get)() const, const char* setter, void (Owner::*set)(Value),
                   const char* argument)
{
    using Given = std::conditional_t<std::is_same_v<Value, bool>, Flag, Value>;
    type.def(getter, get);
    type.def(
        setter, [set](Class& self, Given value) { (self.*set)(value); }, nb::arg(argument),
        documentationOf(type, setter));
}

#define WARPCV_BIND_SETTING(type, Name, argument)                                                  \
    defineSetting(type, "get" #Name, &decltype(type)::Type::get##Name, "set" #Name,                \
                  &decltype(type)::Type::set##Name, argument)

} // namespace cv::warpcv::python

namespace nanobind::detail {
WARPCV_ARGUMENT_CASTER(In, "warpcv.typing.Array");
WARPCV_ARGUMENT_CASTER(Out, "warpcv.typing.Array");
} // namespace nanobind::detail
