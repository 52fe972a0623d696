# shellcheck shell=bash
# Builds a small CUDA-enabled OpenCV in the cache, one module at a time as it is needed.

OPENCV_VERSION=${WARPCV_OPENCV_VERSION:-4.14}
case $OPENCV_VERSION in
4.10) OPENCV_VERSION+=.0.84 OPENCV_SHA256=6351250db97e1f91f31afdec2436afb1c89594e3da02851e0f01e20ea16bbd9e ;;
4.14) OPENCV_VERSION+=.0.94 OPENCV_SHA256=6cd98a20010c80bf9e6a9cff6189dd2c10bd111fb0aa4d5c6361389514a0ff6c ;;
5.1) OPENCV_VERSION+=.0.95 OPENCV_SHA256=5044818ec42c92175611f04c789927e6d99eab2d3fccbd413aae3f7747b5eb42 ;;
*) fail "WARPCV_OPENCV_VERSION is '$OPENCV_VERSION'; it must be 4.10, 4.14 or 5.1" ;;
esac
OPENCV_SOURCE=$CACHE/opencv-$OPENCV_VERSION-source
OPENCV_MODULES=core,cudev,imgproc,imgcodecs,dnn,ts,cudaarithm,cudawarping,cudaimgproc,cudafilters
OPENCV_MODULES+=,features2d,video,cudafeatures2d,cudaoptflow,cudalegacy,cudastereo,cudabgsegm
# shellcheck disable=SC2034 # The scripts that compare WarpCV with these modules read it.
STOCK_MODULES="cudaarithm cudafilters cudaimgproc cudawarping cudafeatures2d cudaoptflow"
STOCK_MODULES+=" cudastereo cudabgsegm"

# OpenCV's makers publish both of its source trees as this package's source distribution.
download_opencv() {
    local package=opencv-contrib-python-headless download=$CACHE/download
    step "Downloading the source of OpenCV $OPENCV_VERSION (150 MB)"
    rm -rf "$download" "$OPENCV_SOURCE"
    mkdir -p "$download" "$OPENCV_SOURCE"
    # pip runs the archive's setup.py, which fails with scikit-build 1.x.
    echo 'scikit-build==0.18.1' >"$download/constraints.txt"
    echo "$package==$OPENCV_VERSION --hash=sha256:$OPENCV_SHA256" >"$download/requirements.txt"
    PIP_CONSTRAINT=$download/constraints.txt private_pip download --no-deps --no-binary "$package" \
        --dest "$download" --requirement "$download/requirements.txt"
    tar -xzf "$download"/*.tar.gz -C "$OPENCV_SOURCE" --strip-components=1
    rm -rf "$download"
}

ensure_opencv_source() { once "$CACHE/stamps/opencv-$OPENCV_VERSION-source" download_opencv; }

# configure_opencv FOLDER MODULES CMAKE_OPTION...
configure_opencv() {
    local feature unused=()
    for feature in IPP ITT OPENCL TIFF WEBP OPENJPEG JASPER OPENEXR AVIF FFMPEG GSTREAMER GTK V4L \
        1394 EIGEN LAPACK PROTOBUF FLATBUFFERS ADE VA VA_INTEL OBSENSOR QUIRC CUDNN NVCUVID \
        NVCUVENC CUBLAS CUFFT KLEIDICV CAROTENE; do
        unused+=("-DWITH_$feature=OFF")
    done
    step "Configuring OpenCV in $1"
    # On Arm, Carotene and fused multiply-adds would change the results that the tests compare with.
    quietly cmake -S "$OPENCV_SOURCE/opencv" -B "$1" -G Ninja "${unused[@]}" \
        -DCMAKE_BUILD_TYPE=Release -DCMAKE_CXX_STANDARD=17 \
        -DBUILD_LIST="$2" -DBUILD_JPEG=ON -DBUILD_PNG=ON -DBUILD_ZLIB=ON -DCPU_DISPATCH= \
        -DBUILD_TESTS=OFF -DBUILD_PERF_TESTS=OFF -DBUILD_opencv_apps=OFF -DBUILD_JAVA=OFF \
        -DCMAKE_CXX_FLAGS=-ffp-contract=off "${@:3}"
}

# configure_opencv_with_cuda FOLDER MODULES CMAKE_OPTION...
configure_opencv_with_cuda() {
    # The emulator stands in for the CUDA runtime, so OpenCV must link it as a shared library.
    configure_opencv "$1" "$2" -DBUILD_opencv_ts=ON \
        -DOPENCV_EXTRA_MODULES_PATH="$OPENCV_SOURCE/opencv_contrib/modules" \
        -DWITH_CUDA=ON -DCUDA_TOOLKIT_ROOT_DIR="$CUDA_ROOT" -DCUDA_USE_STATIC_CUDA_RUNTIME=OFF \
        -DCUDA_ARCH_BIN="$CUDA_ARCH" -DCUDA_ARCH_PTX= -DCMAKE_PREFIX_PATH="$NPP_ROOT" \
        -DCMAKE_CXX_FLAGS="-I$NPP_ROOT/include -ffp-contract=off" \
        -DCUDA_NVCC_FLAGS="-I$NPP_ROOT/include" "${@:3}"
}

build_opencv_module() {
    step "Building OpenCV's $1 module (once; later runs reuse it)"
    flock "$CACHED_OPENCV/build.lock" cmake --build "$CACHED_OPENCV" -j "$JOBS" --target "opencv_$1"
}

# configure_cached_opencv STAMPS: forgets the modules that were built from any other list.
configure_cached_opencv() {
    find "$CACHED_OPENCV/stamps" -mindepth 1 -maxdepth 1 ! -path "$1" -exec rm -rf {} +
    configure_opencv_with_cuda "$CACHED_OPENCV" "$OPENCV_MODULES"
}

# ensure_cached_opencv MODULE...: sets CACHED_OPENCV, a folder to give CMake as OpenCV_DIR.
ensure_cached_opencv() {
    local module stamps
    CACHED_OPENCV=$CACHE/opencv-$OPENCV_VERSION-cuda$CUDA_VERSION-sm$CUDA_ARCH
    stamps=$CACHED_OPENCV/stamps/$(sha256sum <<<"$OPENCV_MODULES" | cut -c 1-12)
    ensure_opencv_source
    ensure_npp
    # Every module is listed from the start, because a longer list would rebuild the finished ones.
    once "$stamps/configured" configure_cached_opencv "$stamps"
    for module in "$@"; do
        once "$stamps/$module" build_opencv_module "$module"
    done
}
