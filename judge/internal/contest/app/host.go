package app

import (
	"path/filepath"

	"queenside/judge/internal/base/refusal"
	"queenside/judge/internal/contest/web"
)

// host reads what the options say of a proxy.
func (o Options) host() (host web.Host, err error) {
	host.MayGainContests = !o.Sources.isOneContest()
	if o.PublicURL != "" {
		host.PublicURL, err = web.ParsePublicURL(o.PublicURL)
		if err != nil {
			return host, refusal.Errorf("--public-url: %w", err)
		}
	}
	for _, text := range o.TrustedProxies {
		proxy, err := web.ParseProxy(text)
		if err != nil {
			return host, refusal.Errorf("--trusted-proxy: %w", err)
		}
		host.TrustedProxies = append(host.TrustedProxies, proxy)
	}
	return host, nil
}

// identify fills in what tells a server from the others of its machine.
func (d *dataFolder) identify(host *web.Host) (err error) {
	host.DataFolder, err = filepath.Abs(d.dir)
	if err != nil {
		return err
	}
	host.Secret, err = d.db.Secret()
	return err
}
