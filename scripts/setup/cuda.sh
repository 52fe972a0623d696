# shellcheck shell=bash
# Finds the GPU and the CUDA toolkit, and fetches NVIDIA's wheels for whatever the toolkit lacks.

# Sets GPU_ARCH and DRIVER_CUDA, if there is a GPU.
have_gpu() {
    local answer
    have python3 || install_system_packages python3 python3
    answer=$(python3 "$ROOT/scripts/setup/first_gpu.py") && read -r GPU_ARCH DRIVER_CUDA <<<"$answer"
}

# install_nvidia_wheels FOLDER WHEEL...: lays the wheels out as a toolkit that CMake can search.
install_nvidia_wheels() {
    local folder=$1 library
    shift
    step "Fetching $*"
    rm -rf "$folder" "$folder.wheels"
    private_pip install --no-deps --target "$folder.wheels" "$@"
    mv "$(dirname "$folder.wheels"/nvidia/*/include)" "$folder"
    rm -rf "$folder.wheels"
    for library in "$folder"/lib/*.so.*; do
        ln -sf "$(basename "$library")" "${library%.so.*}.so"
    done
    ln -s lib "$folder/lib64"
}

# install_oldest_cuda FOLDER: CUDA 12's wheels have no compiler, so this takes conda-forge's.
install_oldest_cuda() {
    have micromamba || fail "fetching CUDA 12.1 needs micromamba"
    step "Fetching CUDA 12.1"
    rm -rf "$1"
    quietly micromamba create --yes --prefix "$1" --channel conda-forge --override-channels \
        cuda-version=12.1 cuda-nvcc-impl libcurand-dev
    ln -s "$1"/targets/*/include "$1/include"
    ln -s "$1"/targets/*/lib "$1/lib64"
    install_nvidia_wheels "$1/nvtx" nvidia-nvtx-cu12==12.1.105
    ln -s "$1/nvtx/include/nvtx3" "$1/include/nvtx3"
}

# Sets CUDA_ROOT, CUDA_VERSION and CUDA_ARCH.
ensure_cuda_toolkit() {
    if have nvcc; then
        CUDA_ROOT=$(dirname "$(dirname "$(readlink -f "$(command -v nvcc)")")")
    elif [ -x "${CUDA_HOME:-/usr/local/cuda}/bin/nvcc" ]; then
        CUDA_ROOT=${CUDA_HOME:-/usr/local/cuda}
    else
        if have_gpu && [ "$DRIVER_CUDA" -lt 13000 ]; then
            fail "there is no CUDA toolkit, and the driver is too old for CUDA 13, which would be" \
                "fetched. Install a toolkit that suits the driver, 12.1 or later."
        fi
        CUDA_ROOT=$CACHE/cuda-13.0
        once "$CACHE/stamps/cuda-13.0-with-nvrtc" install_nvidia_wheels "$CUDA_ROOT" \
            nvidia-cuda-nvcc==13.0.88 nvidia-cuda-crt==13.0.88 nvidia-nvvm==13.0.88 \
            nvidia-cuda-runtime==13.0.96 nvidia-cuda-cccl==13.0.85 nvidia-nvtx==13.0.85 \
            nvidia-cuda-culibos==13.0.85 nvidia-npp==13.0.1.2 nvidia-curand==10.4.0.35 \
            nvidia-cuda-nvrtc==13.0.88
        if have_gpu; then
            once "$CACHE/stamps/cuda-13.0-loaded-with-cupti" install_nvidia_wheels "$CUDA_ROOT-loaded" \
                nvidia-cublas==13.0.2.14 nvidia-cufft==12.0.0.61 nvidia-nvjitlink==13.0.88 \
                nvidia-nvjpeg==13.0.1.86 nvidia-cuda-cupti==13.0.85
            export LD_LIBRARY_PATH=$CUDA_ROOT-loaded/lib:$CUDA_ROOT/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
        fi
    fi
    have nvcc || PATH=$CUDA_ROOT/bin:$PATH
    CUDA_VERSION=$(nvcc --version | sed -n 's/.*release \([0-9.]*\),.*/\1/p')
    version_at_least "$CUDA_VERSION" 12.1 ||
        fail "WarpCV needs CUDA 12.1 or later; $CUDA_ROOT has $CUDA_VERSION"

    CUDA_ARCH=${WARPCV_CUDA_ARCH:-}
    if [ -z "$CUDA_ARCH" ] && have_gpu; then
        [ "$GPU_ARCH" -ge 75 ] || fail "WarpCV needs a GPU from sm_75 on; this one is sm_$GPU_ARCH"
        CUDA_ARCH=$GPU_ARCH
    fi
    CUDA_ARCH=${CUDA_ARCH:-90}
}

# Sets NPP_ROOT. WarpCV never calls NPP, but OpenCV's CUDA build cannot do without it.
ensure_npp() {
    NPP_ROOT=$CUDA_ROOT
    [ -e "$CUDA_ROOT/include/npp.h" ] && return
    local wheel=nvidia-npp==13.0.1.2
    version_at_least "$CUDA_VERSION" 13 || wheel=nvidia-npp-cu12==12.3.3.100
    NPP_ROOT=$CACHE/npp-${wheel#*==}
    once "$CACHE/stamps/npp-${wheel#*==}" install_nvidia_wheels "$NPP_ROOT" "$wheel"
}
