package main

import "testing"

const (
	definesOwn = "flag.Bool(`prune`, true, ``)\nflag.String(`zone`, ``, ``)\n"
	parses     = "flag.Parse()\n" + connects + createsPod
)

func TestALibrarysFlagsMustBeBound(t *testing.T) {
	for argument, library := range map[string]struct{ uses, binds string }{
		"--v":         {"klog.Info(`started`)\n", "klog.InitFlags(nil)\n"},
		"--zap-devel": {"var options zap.Options\nctrl.SetLogger(zap.New(zap.UseFlagOptions(&options)))\n", "options.BindFlags(flag.CommandLine)\n"},
	} {
		t.Run(argument, func(t *testing.T) {
			args := "args: [--prune, " + argument + "=1]"
			p := projectOn(t, "current", files{"main.go": mainWith(definesOwn + library.uses + parses)})
			p.running(args, mayCreatePods).exits(1).prints("the binary defines no flag " + argument + ",").says("1 error in")
			p.write("main.go", mainWith(definesOwn+library.uses+library.binds+parses))
			p.running(args, mayCreatePods).isSilent()
		})
	}
}

func TestOneDashIsForTheLettersOfPflag(t *testing.T) {
	p := projectOn(t, "current", files{"main.go": mainWith("pflag.Bool(`prune`, true, ``)\npflag.StringP(`zone`, `z`, ``, ``)\npflag.Parse()\n" + connects + createsPod)})
	p.running("args: [-prune]", mayCreatePods).exits(1).prints("no flag -prune").prints("so write two")
	p.running("args: [--prune, -z, east, -zwest]", mayCreatePods).isSilent()
	p.write("main.go", mainWith(definesOwn+parses))
	p.running("args: [-prune]", mayCreatePods).isSilent()
}

func TestALauncherHasFlagsOfItsOwn(t *testing.T) {
	const launches = "command: [/kube-log-runner, -log-file=/log, -also-stdout, --, /current]"
	p := projectOn(t, "current", files{"main.go": mainWith(definesOwn + parses)})
	p.running(launches+", args: [--prune]", mayCreatePods).isSilent()
	p.running("command: [/kube-log-runner, -log-file=/log, /current, --prune]", mayCreatePods).isSilent()
	p.running(launches+", args: [--prnue]", mayCreatePods).exits(1).prints("no flag --prnue").says("1 error in")
}

func TestASwitchTakesNoSecondWord(t *testing.T) {
	p := projectOn(t, "current", files{"main.go": mainWith(definesOwn + parses)})
	p.running("args: [--prune, 'false']", mayCreatePods).exits(1).prints("--prune is a switch").prints("write --prune=false as one word")
	p.running("args: [--prune, 'true', --zone=east]", mayCreatePods).exits(1).prints("the flags after it are not read")
	p.running("args: [--prune=false, --zone, 'false']", mayCreatePods).isSilent()
	p.running("args: [--zone=east, --prune, 'true']", mayCreatePods).isSilent()
}

func TestFlagsMayBeRenamed(t *testing.T) {
	const defines = "own := pflag.NewFlagSet(``, pflag.ExitOnError)\nown.Bool(`prune`, true, ``)\n"
	const renames = "own.VisitAll(func(f *pflag.Flag) { f.Name = `shop-` + f.Name })\n"
	const adds = "pflag.CommandLine.AddFlagSet(own)\npflag.Parse()\n" + connects + createsPod
	p := projectOn(t, "current", files{"main.go": mainWith(defines + adds)})
	p.running("args: [--shop-prune]", mayCreatePods).exits(1).prints("no flag --shop-prune")
	p.write("main.go", mainWith(defines+renames+adds))
	p.running("args: [--shop-prune]", mayCreatePods).exits(0)
}

func TestAProgramMayNameALibrarysFlag(t *testing.T) {
	const parses = "pflag.Parse()\n" + connects + createsPod
	const binds = "clientcmd.BindOverrideFlags(&clientcmd.ConfigOverrides{}, pflag.CommandLine, names)\n"
	const recommended = "names := clientcmd.RecommendedConfigOverrideFlags(``)\n"
	p := projectOn(t, "current", files{})
	for _, names := range []string{
		recommended + "names.CurrentContext.LongName = `site`\n",
		"const site = `site`\nnames := clientcmd.ConfigOverrideFlags{CurrentContext: clientcmd.FlagInfo{LongName: site}}\n",
	} {
		p.write("main.go", mainWith(names+binds+parses))
		p.running("args: [--site=east]", mayCreatePods).isSilent()
	}
	for _, other := range []string{"_ = corev1.PodSpec{NodeName: \"site\"}\n", "names.CurrentContext.Default = \"site\"\n"} {
		p.write("main.go", mainWith(recommended+other+binds+parses))
		p.running("args: [--site=east]", mayCreatePods).exits(1).prints("no flag --site")
	}
}
