package web

import (
	"net/http"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"queenside/judge/internal/contest/service"
)

// metrics count no verdicts and name no problems, so they give nothing away.
type metrics struct {
	latency *prometheus.HistogramVec
	handler http.Handler
}

func newMetrics(site *service.Site) *metrics {
	latency := prometheus.NewHistogramVec(
		prometheus.HistogramOpts{Name: "queenside_request_seconds", Help: "Time to answer a request."},
		[]string{"route"})
	jobs := prometheus.NewGaugeFunc(
		prometheus.GaugeOpts{Name: "queenside_jobs", Help: "Judgings that are queued or under way."},
		func() float64 { return float64(site.Health().Unfinished) })
	workers := prometheus.NewGaugeFunc(
		prometheus.GaugeOpts{Name: "queenside_workers", Help: "Workers that have spoken lately."},
		func() float64 { return float64(len(site.Health().Living())) })
	registry := prometheus.NewRegistry()
	registry.MustRegister(latency, jobs, workers)
	registry.MustRegister(collectors.NewGoCollector())
	registry.MustRegister(collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	return &metrics{latency: latency, handler: promhttp.HandlerFor(registry, promhttp.HandlerOpts{})}
}

func (m *metrics) observe(route string, began time.Time) {
	m.latency.WithLabelValues(route).Observe(time.Since(began).Seconds())
}

func (s *server) metricsText(r *request) error {
	if err := r.user.CheckSeesQueue(); err != nil {
		return err
	}
	s.metrics.handler.ServeHTTP(r.w, r.Request)
	return nil
}

// health names no path or cause, since anybody may ask.
func (s *server) health(r *request) error {
	if !s.site.CanStore() {
		const cause = "the data disk is full, or cannot be written\n"
		return r.send(http.StatusServiceUnavailable, "text/plain", []byte(cause))
	}
	return r.send(http.StatusOK, "text/plain", []byte("ok\n"))
}
