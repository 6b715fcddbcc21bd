# shellcheck shell=bash
# The Debian 12 packages that each job needs, and their installation. Sourced by the other scripts.
# shellcheck disable=SC2034

build_packages=(
  ccache cmake g++ make ninja-build pkgconf
  libb64-dev libjs-d3
  libsystemc-dev verilator zlib1g-dev libhwy-dev
  libcli11-dev libspdlog-dev libtomlplusplus-dev nlohmann-json3-dev libglm-dev libpng-dev
  libxxhash-dev
)

test_packages=(
  libgtest-dev libgmock-dev assimp-testmodels chromium
  libegl-dev libegl-mesa0 libgl-dev libopengl-dev libgl1-mesa-dri
  yosys z3 iverilog
)

full_test_packages=(
  munge slurm-client slurmctld slurmd
  clang-19 libclang-rt-19-dev liblz4-dev
  dpkg-dev file git
)

bench_packages=(hyperfine perl time)

lint_packages=(
  clang-format-19 clang-tidy-22 eslint shellcheck git yosys
)

# Installs those of the named packages that are missing. Without apt or root, lists them and stops.
install_packages() {
  local package missing=() as_root=()
  if ! command -v dpkg-query >/dev/null || ! command -v apt-get >/dev/null; then
    echo "There is no apt here. Install what these Debian 12 packages hold, then use CMake:" >&2
    echo "  $*" >&2
    exit 2
  fi
  for package in "$@"; do
    case "$(dpkg-query --show --showformat='${db:Status-Status}' "$package" 2>/dev/null)" in
      *not-installed* | *config-files* | *half-* | *unpacked* | "") missing+=("$package") ;;
    esac
  done
  ((${#missing[@]} > 0)) || return 0

  if ((EUID != 0)); then
    if ! command -v sudo >/dev/null || ! sudo true; then
      echo "Packages are missing, and installing them needs root. As root, run:" >&2
      echo "  apt-get install ${missing[*]}" >&2
      exit 2
    fi
    as_root=(sudo)
  fi
  echo "Installing ${missing[*]}" >&2
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null

  # Debian starts these now and at every boot, but the test that needs them starts its own.
  for package in "${missing[@]}"; do
    [[ $package =~ ^(munge|slurmctld|slurmd)$ ]] || continue
    "${as_root[@]}" service "$package" stop >/dev/null
    "${as_root[@]}" update-rc.d "$package" disable
  done
}
