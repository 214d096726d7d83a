# Sourced by .ci/run. Installs the programs that the tests run and that this machine lacks.
#
# Debian's packages are installed as root or through sudo. What Debian 12 lacks comes from conda-forge, through
# micromamba, into a cache folder. That folder goes last on PATH, so that it hides none of the system's programs.

# Where a package comes from, its name, and programs that show it to be there.
packages='
debian  acl                getfacl setfacl
debian  ack                ack
debian  bat                batcat
debian  bc                 bc
debian  binutils           strings
debian  brotli             brotli
debian  bsdextrautils      column hexdump
debian  bsdutils           script
debian  bubblewrap         bwrap
debian  busybox            busybox
debian  bzip2              bzip2
debian  chromium           chromium
debian  cpio               cpio
debian  curl               curl
debian  dos2unix           dos2unix unix2dos
debian  fd-find            fdfind
debian  file               file
debian  gawk               gawk
debian  gh                 gh
debian  git                git
debian  hostname           hostname
debian  httpie             http
debian  hyperfine          hyperfine
debian  iproute2           ss
debian  jq                 jq
debian  less               less
debian  libarchive-tools   bsdtar
debian  lsof               lsof
debian  lz4                lz4
debian  mawk               mawk
debian  moreutils          sponge
debian  net-tools          netstat
debian  openssh-client     scp ssh
debian  openssl            openssl
debian  p7zip-full         7z
debian  parallel           parallel parcat
debian  patch              patch
debian  perl               shasum
debian  pigz               pigz
debian  procps             pgrep pidwait ps sysctl
debian  psmisc             fuser killall pstree
debian  python3            python3
debian  ripgrep            rg
debian  rsync              rsync
debian  silversearcher-ag  ag
debian  strace             strace
debian  time               time
debian  tmux               tmux
debian  tree               tree
debian  unzip              unzip zipinfo
debian  util-linux         flock unshare
debian  wget               wget
debian  xxd                xxd
debian  xz-utils           xz
debian  zip                zip
debian  zsh                zsh
debian  zstd               zstd
conda   go-yq              go-yq
conda   powershell         pwsh
conda   uv                 uv
'

tools=${XDG_CACHE_HOME:-$HOME/.cache}/foreshell/ci
# An ordinary user's PATH has no sbin, where sysctl is.
export PATH=$PATH:/usr/sbin:$tools/conda/bin
links=$tools/links/bin

# The tests need mikefarah's yq, written in Go. Debian's package of that name is another program.
go_yq() {
  local candidate
  while read -r candidate; do
    if [[ $("$candidate" --version 2>&1) == *mikefarah* ]]; then
      realpath "$candidate"
      return
    fi
  done < <(type -aP yq)
  return 1
}

path_of() {
  # Unlike `command -v`, `type -P` does not take the keyword `time` for the program.
  if [[ $1 == go-yq ]]; then go_yq; else type -P "$1"; fi
}

# Prints the packages from one source that have a program which is not on PATH.
missing_from() {
  local source package programs program
  while read -r source package programs; do
    [[ $source == "$1" ]] || continue
    for program in $programs; do
      path_of "$program" >/dev/null || echo "$package"
    done
  done <<<"$packages" | uniq
}

mapfile -t missing < <(missing_from debian)
if ((${#missing[@]} > 0)); then
  as_root=(env)
  ((EUID == 0)) || as_root=(sudo env)
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
fi

mapfile -t missing < <(missing_from conda)
if ((${#missing[@]} > 0)); then
  if ! type -P micromamba >/dev/null; then
    echo "Install micromamba, or put these conda-forge packages on PATH: ${missing[*]}" >&2
    exit 1
  fi
  action=create
  [[ ! -d $tools/conda/conda-meta ]] || action=install
  micromamba "$action" -y -q -p "$tools/conda" -c conda-forge "${missing[@]}"
fi

# These two links alone go first on PATH: Debian installs fd under another name, and may have the other yq.
mkdir -p "$links"
ln -sf "$(path_of fdfind)" "$links/fd"
ln -sf "$(path_of go-yq)" "$links/yq"
PATH=$links:$PATH
